import type { InstancePool } from '../../tools/stateful/instance-pool.ts';
import type { BrowserTool } from '../browser-tool.ts';
import type { Reader } from '../reading/answer.ts';
import { EmulationActions } from './emulate.ts';
import { evaluateScript } from './evaluate.ts';
import { extractTool } from './extract.ts';
import { formTools } from './form.ts';
import { keyTools } from './keys.ts';
import { lookTools } from './look.ts';
import { navigateTools } from './navigate.ts';
import { PerformanceActions } from './performance.ts';
import { pointerTools } from './pointer.ts';
import { readPageTool } from './read.ts';
import { takeScreenshot } from './screenshot.ts';
import { tabTools } from './tabs.ts';
import { trafficTools } from './traffic.ts';
import { attachFile } from './upload.ts';

const NavigationActions = [...navigateTools, ...tabTools];
const InputActions = [...pointerTools, ...formTools, attachFile, ...keyTools];

function ObservationActions(tables: InstancePool, reader: Reader): BrowserTool[] {
  return [...lookTools, readPageTool(reader), extractTool(tables), takeScreenshot];
}

/** Every browser tool, family by family, in the order that a model is shown them. */
export function BrowserActions(tables: InstancePool, reader: Reader): BrowserTool[] {
  return [
    ...NavigationActions,
    ...ObservationActions(tables, reader),
    ...InputActions,
    ...trafficTools,
    evaluateScript,
    ...PerformanceActions,
    ...EmulationActions,
  ];
}
