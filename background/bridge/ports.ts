import { type Channel, portChannel } from '../../shared/rpc.ts';

/** Serves the extension's own pages. A content script runs in a site's process, so it is turned away. */
export function onPageConnection(name: string, serve: (channel: Channel) => void): void {
  chrome.runtime.onConnect.addListener((port) => {
    if (port.name !== name) return;
    if (port.sender?.origin === location.origin) serve(portChannel(port));
    else port.disconnect();
  });
}
