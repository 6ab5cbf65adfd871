import { spawn } from 'node:child_process';
import { mkdirSync, realpathSync } from 'node:fs';
import type { Socket } from 'node:net';
import { resolve } from 'node:path';
import which from 'which';
import { messageOf, ValidationError } from '../../shared/errors.ts';
import { jsonLine, jsonReader } from '../../shared/json-lines.ts';
import { closed, dial, dialUntil } from '../bridge/sockets.ts';
import type { BrowserFlags } from '../flags.ts';
import { builtFile, DEFAULT_PROFILE, socketOf } from '../paths.ts';
import { say } from '../terminal.ts';
import { findBrowser, hasDisplay } from './find-browser.ts';
import type { LaunchOptions } from './launch.ts';

const KEEPER_START_MS = 10_000;
const ATTEMPTS = 3;
const HEADLESS_VIEWPORT = { width: 1280, height: 800 };

/** How to start the browser, if it is not running yet, and a page to show in it. */
export interface LeaseRequest extends LaunchOptions, Pick<BrowserFlags, 'viewport'> {
  url?: string;
}

export type LeaseReply = { headless: boolean } | { error: { name: string; message: string } };

/** A share in a profile's browser, which lives until the last share is released. */
export interface Lease {
  profile: string;
  headless: boolean;
  ended: Promise<void>;
  release(): Promise<void>;
}

function executableOf(named: string | undefined): string {
  const path = named ? which.sync(named, { nothrow: true }) : findBrowser();
  if (path) return resolve(path);
  throw new ValidationError(
    named
      ? `No browser was found at ${named}. Give --browser the path of Chrome, Chromium, Edge or Brave.`
      : 'No browser was found. Install Chrome, Chromium, Edge or Brave, or give its path with --browser.',
  );
}

function prepareProfile(directory: string): string {
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    return realpathSync(directory);
  } catch (error) {
    throw new ValidationError(`--profile must be a directory that you can write to (${messageOf(error)}).`);
  }
}

async function reachKeeper(path: string): Promise<Socket | undefined> {
  const running = await dial(path);
  if (running) return running;
  // The browser has no use for the key.
  const { ERRAND_API_KEY: _, ...env } = process.env;
  spawn(process.execPath, [builtFile('keeper.js'), path], {
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
    env,
  }).unref();
  return dialUntil(path, AbortSignal.timeout(KEEPER_START_MS));
}

/** Starts the profile's browser, or joins it if another command has. */
export async function leaseBrowser(flags: BrowserFlags, url?: string): Promise<Lease> {
  const executable = executableOf(flags.browser);
  const profile = prepareProfile(flags.profile ?? DEFAULT_PROFILE);
  const headless = flags.headless ?? !hasDisplay();
  const viewport = flags.viewport ?? (headless ? HEADLESS_VIEWPORT : undefined);
  const request: LeaseRequest = { executable, profile, headless, viewport, args: flags.browserArg ?? [], url };

  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const socket = await reachKeeper(socketOf('keeper', profile));
    if (!socket) break;
    const replied = new Promise<LeaseReply>((settle) => socket.on('data', jsonReader(settle)));
    const ended = closed(socket);
    const release = (): Promise<void> => closed(socket.end());
    socket.write(jsonLine(request));
    const reply = await Promise.race([replied, ended]);
    if (!reply) continue;
    if ('error' in reply) {
      await release();
      throw Object.assign(new Error(), reply.error);
    }
    if (reply.headless && !flags.headless) {
      say(headless ? 'There is no display, so the browser has no window.' : 'Joined a browser that has no window.');
    }
    return { profile, headless: reply.headless, ended, release };
  }
  throw new Error(`The browser for ${profile} could not be started. Try again, or pass another --profile.`);
}
