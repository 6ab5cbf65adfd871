import type { AgentFlags } from '../flags.ts';
import { McpSession } from '../mcp/session.ts';
import { interruption } from '../terminal.ts';

/** Serves until the client closes stdin. A browser that cannot start at all ends the command. */
export async function mcpCommand(flags: AgentFlags & { lean?: boolean }): Promise<void> {
  const session = new McpSession(flags);
  const stdinClosed = new Promise((resolve) => process.stdin.once('end', resolve).once('close', resolve));
  try {
    // The SDK loads while the browser starts.
    await Promise.all([
      session.link(),
      import('../mcp/server.ts').then(({ serveMcp }) => serveMcp(session, { isLean: flags.lean })),
    ]);
    await Promise.race([stdinClosed, interruption()]);
  } finally {
    await session.close();
  }
}
