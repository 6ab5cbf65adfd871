import { expect, test } from 'vitest';
import { baseUrlOf } from './models.ts';

test.each([
  ['openai-compatible', 'localhost:8080', 'http://localhost:8080/v1'],
  ['openai-compatible', 'api.example.com', 'https://api.example.com/v1'],
  ['openai-compatible', 'https://example.com/team/openai/', 'https://example.com/team/openai'],
  ['openai-compatible', 'https://example.com/chat/completions', 'https://example.com'],
  ['openai-compatible', 'https://example.com/models/a/v1', 'https://example.com/models/a/v1'],
  ['anthropic', 'https://example.com/v1/messages', 'https://example.com/v1'],
  ['google', 'https://example.com/v1beta/models/gemini:generateContent', 'https://example.com/v1beta'],
  ['ollama', 'http://localhost:11434/v1/', 'http://localhost:11434/api'],
  ['ollama', undefined, 'http://localhost:11434/api'],
  ['openai-compatible', 'ftp://example.com', undefined],
])('%s at %s is called at %s', (provider, baseUrl, expected) =>
  expect(baseUrlOf({ provider, baseUrl })).toBe(expected),
);
