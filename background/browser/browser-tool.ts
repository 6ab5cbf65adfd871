import type { z } from 'zod';
import type { Tool, ToolOutput } from '../tools/tool.ts';
import type { Page } from './page.ts';

/** A tool whose handler gets the run's page. It must call `dispatch` before it sends anything there. */
export interface BrowserTool<Schema extends z.ZodType = z.ZodType>
  extends Omit<Tool<Schema>, 'handler' | 'dispatches'> {
  /** It names no element, so nothing else would show that it was meant for another page. */
  isBlind?: true;
  handler(args: z.output<Schema>, page: Page): Promise<ToolOutput>;
}

export function defineBrowserTool<Schema extends z.ZodType>(tool: BrowserTool<Schema>): BrowserTool {
  return tool;
}
