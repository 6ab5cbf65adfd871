// The content script. It is injected into a document only when a run looks at it.
import { messageOf, RefusedError } from '../shared/errors.ts';
import { PAGE_PORT, type PageApi, type PageReply, type PageRequest, SIGNALS } from '../shared/page-protocol.ts';
import { connect, portChannel } from '../shared/rpc.ts';
import { aim } from './act/aim.ts';
import { delivery, expectEvent, expectPress } from './act/delivery.ts';
import { blur, field, focus, insertText, unchangedField } from './act/fields.ts';
import { clearHighlight } from './act/highlight.ts';
import { plainFields, typePlain } from './act/plain-fields.ts';
import { scroll } from './act/scroll.ts';
import { describeSubject, inspectFocus, inspectPoint } from './act/subject.ts';
import { dropFiles, madeFile, noteDownload, offerFiles, setFiles, uploader } from './act/upload.ts';
import { options, read, setValue } from './act/values.ts';
import { isChosen, words } from './checks.ts';
import { holdersOf, noteFrameToken, removeForeignFrames } from './frames.ts';
import { findLists } from './lists/find.ts';
import { readList, scrollList } from './lists/follow.ts';
import { leadsNowhere, pager } from './lists/pager.ts';
import { noteListener } from './see/listeners.ts';
import { layout, look } from './see/look.ts';
import { check, elementOf } from './see/refs.ts';
import { find, locate, locateAll } from './see/search.ts';
import { reserveFor, sensitiveValues } from './see/sensitive.ts';
import { hasHadEffect, remarks, stopRecording } from './settle/effects.ts';
import { settle, watch } from './settle/settle.ts';
import { nextChange, nextPaint } from './settle/waiting.ts';

type Handlers = {
  [Name in keyof PageApi]: (
    ...args: Parameters<PageApi[Name]>
  ) => ReturnType<PageApi[Name]> | Promise<ReturnType<PageApi[Name]>>;
};

const handlers: Handlers = {
  ...{ look, find, locate, holdersOf, layout },
  ...{ check, inspectPoint, inspectFocus, aim, expectPress, expectEvent, delivery, scroll },
  ...{ field, focus, insertText, setValue, read, options, blur, removeForeignFrames },
  ...{ findLists, readList, scrollList, pager, leadsNowhere },
  ...{ uploader, setFiles, offerFiles, dropFiles, madeFile },
  ...{ watch, settle, remarks, hasHadEffect, nextChange, nextPaint },
  ...{ words, isChosen },
  asksForPassword: () =>
    [...document.querySelectorAll('input[type=password]')].some((field) => field.checkVisibility()),
  ...{ locateAll, unchangedField, plainFields, typePlain },
  readAll: (requests) => requests.map(read),
  mediaType: () => document.contentType,
  origin: () => location.origin,
  sensitiveValues,
  reserveFor,
  inspect: (ref) => describeSubject(elementOf(ref)),
  release() {
    clearHighlight();
    dispatchEvent(new Event(SIGNALS.runEnds));
    stopRecording();
    delivery();
  },
};

/** `document.open()` drops the window's listeners, and adding one twice does nothing. */
function listen(): void {
  addEventListener('message', noteFrameToken, true);
  addEventListener(SIGNALS.listens, noteListener, true);
  navigation.addEventListener('navigate', noteDownload);
}

async function answer({ method, argument }: PageRequest): Promise<PageReply> {
  listen();
  try {
    return { value: await handlers[method](argument as never) };
  } catch (error) {
    if (error instanceof RefusedError) return { refusal: error.message, obstacle: error.obstacle };
    return { refusal: `The page could not be read: ${messageOf(error)}` };
  }
}

// Each run that comes to the document injects this script.
if (!Reflect.has(globalThis, 'errand')) {
  Reflect.set(globalThis, 'errand', true);
  listen();
  chrome.runtime.onMessage.addListener((request: PageRequest) => void answer(request));
  chrome.runtime.onConnect.addListener((port) => port.name === PAGE_PORT && connect(portChannel(port), { answer }));
}
