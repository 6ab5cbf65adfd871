import { testRoutesThrough } from './ways.ts';

testRoutesThrough('chat');
