/** Explains the notation of snapshots, to the built-in agent and to MCP clients. */
export const SNAPSHOT_LEGEND =
  'Pages are text with controls inline: [12 pricing] is a link, [13 button Sign in] a button. The number is its uid.';
