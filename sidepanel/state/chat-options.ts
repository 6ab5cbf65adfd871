import type { ChatOptions } from '../../shared/chat-options.ts';

/** What the user switched off stays off when the panel opens again. */
export function storedOptions(): ChatOptions {
  const isOn = (name: keyof ChatOptions): boolean => localStorage.getItem(name) !== 'false';
  return { includePageContext: isOn('includePageContext'), enableBrowserControl: isOn('enableBrowserControl') };
}

export function storeOption(name: keyof ChatOptions, isOn: boolean): void {
  localStorage.setItem(name, String(isOn));
}
