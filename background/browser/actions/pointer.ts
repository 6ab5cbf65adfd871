import { z } from 'zod';
import { controlOf, say } from '../../../shared/call-sentence.ts';
import type { Point, Subject } from '../../../shared/page-protocol.ts';
import type { Reach } from '../../tools/tool.ts';
import { Action } from '../action.ts';
import { defineBrowserTool } from '../browser-tool.ts';
import { drag } from '../drag.ts';
import { ignoring } from '../errors.ts';
import { Filling } from '../filling.ts';
import type { Frame } from '../frame.ts';
import { aimAt, pointAt, press } from '../pointer.ts';
import { elementArgs, type Handle, named, resolve, uidOrTarget } from '../targets.ts';
import { imageScale } from './screenshot.ts';

function reachOfClick({ label, isLink, commit }: Subject): Omit<Reach, 'site'> {
  return {
    access: isLink && !commit ? 'read' : 'act',
    action: `Click ${label}`,
    shown: say('click', controlOf(label)),
    commit,
  };
}

function inspector({ frame, ref }: Handle): () => Promise<Subject> {
  return () => frame.call('inspect', ref);
}

/** Clicks an element, waits, and says what was done. */
export async function clickOn(action: Action, handle: Handle, clicks = 1): Promise<string> {
  const { frame } = handle;
  // Nobody is asked about a click that cannot be made.
  const inspect = async (): Promise<Subject> => {
    const subject = await frame.call('inspect', handle.ref);
    if (subject.commit) await aimAt(handle, { mustBeEnabled: true });
    return subject;
  };
  const { label, option, toggle } = await action.permit(frame, inspect, reachOfClick);
  if (option) {
    const filling = new Filling(action, frame, await frame.call('field', option.select), option.value);
    await filling.enter();
    await action.settle();
    return `Selected: ${await filling.confirm()}.`;
  }
  await press(action, handle, { clicks });
  await action.settle({ expectsEffect: true });
  const after = toggle && (await frame.call('inspect', handle.ref).catch(ignoring(Error)))?.toggle;
  return `${clicks > 1 ? 'Double-clicked' : 'Clicked'} ${label}${after ? `, which is ${after === toggle ? 'still' : 'now'} ${after}` : ''}.`;
}

const clickElement = defineBrowserTool({
  name: 'click',
  description: 'Click an element.',
  schema: z.strictObject({ ...elementArgs, dblClick: z.boolean().optional() }),
  effect: 'write',
  async handler({ dblClick, ...args }, page) {
    using action = await Action.on(page);
    return await action.report(await clickOn(action, await resolve(page, named(args)), dblClick ? 2 : 1));
  },
});

const clickAt = defineBrowserTool({
  name: 'click_at',
  description: 'Click at a point of the screenshot.',
  schema: z.strictObject({ x: z.number(), y: z.number() }),
  effect: 'write',
  needsVision: true,
  isBlind: true,
  async handler({ x, y }, page) {
    using action = await Action.on(page);
    async function frameAt(frame: Frame, point: Point): Promise<{ frame: Frame; point: Point }> {
      const { inner, ref } = await frame.call('inspectPoint', point);
      return inner ? frameAt(await page.subframe(frame, ref), inner) : { frame, point };
    }
    const top = await page.top();
    const scale = imageScale(await top.call('layout', false));
    const at = { x: x / scale, y: y / scale };
    const { frame, point } = await frameAt(top, at);
    const { ref, label } = await action.permit(frame, () => frame.call('inspectPoint', point), reachOfClick);
    await press(action, { frame, ref }, { at });
    await action.settle({ expectsEffect: true });
    return await action.report(`Clicked ${label} at ${x}, ${y}.`);
  },
});

const hoverElement = defineBrowserTool({
  name: 'hover',
  description: 'Move the pointer onto an element.',
  schema: z.strictObject(elementArgs),
  effect: 'idempotent',
  async handler(args, page) {
    using action = await Action.on(page);
    const handle = await resolve(page, named(args));
    const { label } = await action.permit(handle.frame, inspector(handle), (subject) => ({
      access: 'read',
      action: `Hover over ${subject.label}`,
    }));
    await pointAt(action, handle);
    await action.settle();
    return await action.report(`Hovering over ${label}.`);
  },
});

const scroll = defineBrowserTool({
  name: 'scroll',
  description: 'Scroll the page, or the pane around uid, by a screen or to its end.',
  schema: z.strictObject({ ...elementArgs, direction: z.enum(['up', 'down', 'left', 'right', 'top', 'bottom']) }),
  effect: 'idempotent',
  async handler({ direction, ...args }, page) {
    using action = await Action.on(page, { needsInput: false });
    const element = named(args);
    const { frame, ref } =
      element === undefined ? { frame: await page.top(), ref: undefined } : await resolve(page, element);
    await page.context.dispatch({ site: frame.site, access: 'read', action: `Scroll ${direction}` });
    await action.watch(frame);
    const movement = await frame.call('scroll', { ref, direction });
    await action.settle();
    return await action.report(movement, { asView: element === undefined });
  },
});

const dragElement = defineBrowserTool({
  name: 'drag_element',
  description: 'Drag one element onto another.',
  schema: z.strictObject({ from_uid: uidOrTarget, to_uid: uidOrTarget }),
  effect: 'write',
  async handler({ from_uid, to_uid }, page) {
    using action = await Action.on(page);
    const [from, to] = [await resolve(page, from_uid), await resolve(page, to_uid)];
    const source = await action.permit(from.frame, inspector(from), ({ label }) => ({
      access: 'act',
      action: `Drag ${label}`,
      shown: say('pickUp', controlOf(label)),
    }));
    const goal = await action.permit(to.frame, inspector(to), ({ label, commit }) => ({
      access: 'act',
      action: `Drop ${source.label} on ${label}`,
      shown: say('drag', controlOf(source.label), controlOf(label)),
      commit,
    }));
    await drag(action, from, to);
    await action.settle({ expectsEffect: true });
    return await action.report(`Dragged ${source.label} and let go on ${goal.label}.`);
  },
});

export const pointerTools = [clickElement, clickAt, hoverElement, scroll, dragElement];
