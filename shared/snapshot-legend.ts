/** Tells a model how to read an observation. */
export const SNAPSHOT_LEGEND =
  'Pages are shown as text with controls inline: [12 Pricing] is a link with uid 12, and others name their role, as in ' +
  '[13 textbox Email = "value" (required)]. Tools take a uid, or a target {role, name, near} where near is text in the ' +
  'same row. Each action returns what changed, so no snapshot is needed after it.';
