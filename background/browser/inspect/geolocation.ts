import { SIGNALS } from '../../../shared/page-protocol.ts';
import type { Tab } from '../tab.ts';

export interface Place {
  latitude: number;
  longitude: number;
}

/** Runs in the page. With no place, it only takes the last one away. */
function pretend(place: Place | null, ending: string): void {
  dispatchEvent(new Event(ending));
  if (!place) return;
  const { geolocation, permissions } = navigator;
  const coords = { ...place, accuracy: 10, altitude: null, altitudeAccuracy: null, heading: null, speed: null };
  const tell = (callback: (position: object) => void): unknown =>
    setTimeout(callback, 0, { coords, timestamp: Date.now() });
  const query = permissions.query.bind(permissions);
  Object.assign(geolocation, { getCurrentPosition: tell, watchPosition: tell });
  Object.assign(permissions, {
    query: async (wanted: PermissionDescriptor) =>
      wanted.name === 'geolocation'
        ? Object.assign(new EventTarget(), { name: wanted.name, state: 'granted' })
        : query(wanted),
  });
  const undo = (): void => {
    for (const name of ['getCurrentPosition', 'watchPosition']) Reflect.deleteProperty(geolocation, name);
    Reflect.deleteProperty(permissions, 'query');
  };
  addEventListener(ending, undo, { once: true });
}

/**
 * The debugger's own override needs the site to have the location permission. An extension cannot give that for one
 * run, and it would show the real place afterwards, so the page's API is stood in for instead.
 */
export async function emulatePlace(tab: Tab, place: Place | null): Promise<void> {
  const source = `(${pretend})(${JSON.stringify(place)}, ${JSON.stringify(SIGNALS.runEnds)})`;
  await tab.connection.keep('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately: true });
}
