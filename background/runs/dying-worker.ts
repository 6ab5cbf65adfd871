/**
 * A worker that Chrome is stopping runs on for a moment. Its extension calls fail ("No SW") while its database still
 * works, so it could store a failure that is only its own death. Await this before believing a failure: it never
 * resolves in such a worker, and the next one takes the work up where it stood.
 */
export async function haltIfDying(): Promise<void> {
  await chrome.runtime.getPlatformInfo().catch(() => new Promise(() => {}));
}
