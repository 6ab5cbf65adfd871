import type { ToolTest } from '../../../shared/made-tools.ts';

/** A part that one of the requirement's inputs plays in the template's code. */
export interface Role {
  /** The JSON types that the input may have. Any, when left out. */
  types?: string[];
  /** What such an input tends to be called. */
  names: RegExp;
  optional?: true;
}

export interface Template {
  /** Exactly what the code does, which the caller is told. */
  does: string;
  /** A requirement's name or description must match this. */
  about: RegExp;
  /** A requirement that uses no other words than these, and common ones, asks for nothing more than the template does. */
  words: string;
  roles: Record<string, Role>;
  /** The body of `run`, with each role as a constant. */
  body: string;
  /** Their inputs are named by role. */
  tests: ToolTest[];
}
