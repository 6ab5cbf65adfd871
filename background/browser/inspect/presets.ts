import type { Protocol } from 'devtools-protocol';

const IOS = 'OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1';
const IPHONE = `Mozilla/5.0 (iPhone; CPU iPhone ${IOS}`;
const ANDROID = navigator.userAgent
  .replace(/\(.*?\)/, '(Linux; Android 10; K)')
  .replace('Headless', '')
  .replace(' Safari', ' Mobile Safari');

export interface Device {
  width: number;
  height: number;
  deviceScaleFactor: number;
  userAgent: string;
}

export const DEVICES: Record<string, Device> = {
  'iPhone 15': { width: 393, height: 852, deviceScaleFactor: 3, userAgent: IPHONE },
  'iPhone 14': { width: 390, height: 844, deviceScaleFactor: 3, userAgent: IPHONE },
  'iPhone SE': { width: 375, height: 667, deviceScaleFactor: 2, userAgent: IPHONE },
  'Pixel 7': { width: 412, height: 915, deviceScaleFactor: 2.625, userAgent: ANDROID },
  'Galaxy S24': { width: 360, height: 780, deviceScaleFactor: 3, userAgent: ANDROID },
  iPad: { width: 820, height: 1180, deviceScaleFactor: 2, userAgent: `Mozilla/5.0 (iPad; CPU ${IOS}` },
};

const link = (latency: number, downKbps: number, upKbps: number): Protocol.Network.EmulateNetworkConditionsRequest => ({
  offline: false,
  latency,
  downloadThroughput: downKbps * 125,
  uploadThroughput: upKbps * 125,
});

export const UNTHROTTLED = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: -1 };

/** The presets of Chrome's DevTools, under their old and new names. */
export const NETWORKS: Record<string, Protocol.Network.EmulateNetworkConditionsRequest> = {
  Offline: { ...UNTHROTTLED, offline: true },
  'Slow 3G': link(2000, 400, 400),
  'Fast 3G': link(562.5, 1440, 675),
  'Slow 4G': link(562.5, 1440, 675),
  'Fast 4G': link(165, 8100, 1350),
};
