/** Follows from the `key` in manifest.json, so it is the same wherever the extension is loaded from. */
export const EXTENSION_ID = 'dekifndhbpkjaocmfnjbmgamhdmhmfcg';
