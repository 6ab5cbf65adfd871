// The extension's build puts this in place of fflate. Its `zip` and `unzip`, which the workbook libraries call, start
// a thread for a large file, and neither a service worker nor the panel's content security policy allows that.
import { type Unzipped, unzipSync, type Zippable, zipSync } from 'fflate/browser';

export * from 'fflate/browser';

type Done<Result> = (error: unknown, result?: Result) => void;

function answer<Result>(work: () => Result, done: Done<Result>): void {
  Promise.resolve()
    .then(work)
    .then((result) => done(null, result), done);
}

// The libraries pass no options.
export function zip(files: Zippable, done: Done<Uint8Array>): void {
  answer(() => zipSync(files), done);
}

export function unzip(bytes: Uint8Array, done: Done<Unzipped>): void {
  answer(() => unzipSync(bytes), done);
}
