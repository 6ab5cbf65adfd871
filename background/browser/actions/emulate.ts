import { z } from 'zod';
import { ValidationError } from '../../../shared/errors.ts';
import type { ToolOutput } from '../../tools/tool.ts';
import { Action } from '../action.ts';
import { ensureConnection } from '../attach.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { ignoring, UnreadableError } from '../errors.ts';
import { emulatePlace } from '../inspect/geolocation.ts';
import { DEVICES, NETWORKS, UNTHROTTLED } from '../inspect/presets.ts';
import type { Page } from '../page.ts';
import type { Tab } from '../tab.ts';

const NONE = 'none';
const side = z.int().min(100).max(8000);

function presetOf<Preset>(presets: Record<string, Preset>, wanted?: string): Preset | undefined {
  const fold = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
  if (wanted === undefined || fold(wanted) === NONE) return undefined;
  const name = Object.keys(presets).find((candidate) => fold(candidate) === fold(wanted));
  if (!name)
    throw new ValidationError(`There is no "${wanted}". There are: ${Object.keys(presets).join(', ')}, ${NONE}.`);
  return presets[name];
}

/** Emulation belongs to the debugger's session, so the browser itself undoes it when the run detaches. */
async function change(page: Page, what: string, apply: (tab: Tab) => Promise<unknown>): Promise<ToolOutput> {
  if (!page.tabs.current) await page.tabs.open();
  const top = await page.top({ ask: true }).catch((error: unknown) => {
    if (!(error instanceof UnreadableError && error.kind === 'blank')) throw error;
  });
  await ensureConnection(page);
  await page.context.dispatch({ site: top?.site, access: 'read', action: what });
  using action = new Action(page);
  await action.watch(top ?? undefined).catch(ignoring(UnreadableError));
  await apply(action.tab);
  await top?.call('nextPaint').catch(ignoring(UnreadableError));
  await action.settle();
  const output = await action.report(`${what}, in this tab until the task ends.`).catch(ignoring(UnreadableError));
  return { ...output, text: output?.text ?? `${what}. Reload the page.`, navigated: undefined };
}

const emulate = defineBrowserTool({
  name: 'emulate',
  description: `Emulate a device, slow network, CPU slowdown, location or colour scheme. "${NONE}" (cpu: 1) turns one off.`,
  schema: z
    .strictObject({
      device: z.string().optional().describe(Object.keys(DEVICES).join(', ')),
      network: z.string().optional().describe(Object.keys(NETWORKS).join(', ')),
      cpu: z.number().min(1).max(20).optional(),
      geolocation: z
        .union([
          z.strictObject({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) }),
          z.literal(NONE),
        ])
        .optional(),
      colorScheme: z.enum(['light', 'dark', NONE]).optional(),
    })
    .refine((settings) => Object.keys(settings).length > 0, 'Say what to emulate'),
  effect: 'idempotent',
  onDemand: true,
  async handler(settings, page) {
    const { cpu, geolocation, colorScheme } = settings;
    const [device, network] = [presetOf(DEVICES, settings.device), presetOf(NETWORKS, settings.network)];
    return change(page, `Emulating ${JSON.stringify(settings)}`, async (tab) => {
      const { connection } = tab;
      if (settings.device) {
        const { userAgent = '', ...metrics } = device ?? { width: 0, height: 0, deviceScaleFactor: 0 };
        await connection.keep('Emulation.setDeviceMetricsOverride', { ...metrics, mobile: Boolean(device) });
        await connection.keep('Emulation.setTouchEmulationEnabled', { enabled: Boolean(device) });
        await connection.keep('Emulation.setUserAgentOverride', { userAgent }, true);
      }
      if (settings.network) await connection.keep('Network.emulateNetworkConditions', network ?? UNTHROTTLED, true);
      if (cpu) await connection.keep('Emulation.setCPUThrottlingRate', { rate: cpu }, true);
      if (geolocation) await emulatePlace(tab, geolocation === NONE ? null : geolocation);
      if (colorScheme) {
        const features = [{ name: 'prefers-color-scheme', value: colorScheme === NONE ? '' : colorScheme }];
        await connection.keep('Emulation.setEmulatedMedia', { features }, true);
      }
    });
  },
});

const resizePage = defineBrowserTool({
  name: 'resize_page',
  description: "Set the size of the page's viewport. The user's window stays as it is.",
  schema: z.strictObject({ width: side, height: side }),
  effect: 'idempotent',
  onDemand: true,
  handler: ({ width, height }, page) =>
    change(page, `Showing the page at ${width} by ${height}`, ({ connection }) =>
      connection.keep('Emulation.setDeviceMetricsOverride', { width, height, deviceScaleFactor: 0, mobile: false }),
    ),
});

export const EmulationActions = [emulate, resizePage];
