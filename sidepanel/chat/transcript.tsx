import { ArrowDown } from 'lucide-react';
import {
  Fragment,
  type KeyboardEvent,
  lazy,
  memo,
  type ReactNode,
  Suspense,
  useEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import type { Entry } from '../../shared/entries.ts';
import { t } from '../i18n.ts';
import { isWithModel, openRun, state, usePanel } from '../state/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { AssistantRow } from './assistant-row.tsx';
import { EndingRow } from './ending-row.tsx';
import { OpenFolds } from './fold.tsx';
import { LiveRow } from './live-row.tsx';
import { hasRow, NodeRow } from './node-row.tsx';
import { StepRow } from './step-row.tsx';
import { UserRow } from './user-row.tsx';

const Products = lazy(() => import('./products.tsx'));

const NEAR_END_PX = 24;

function isShown(entry: Entry): boolean {
  // That a task began on a page with nothing to read, such as a new tab, is no failure.
  if (entry.type === 'step' && entry.error === 'UnreadableError' && isWithModel(state))
    return Boolean(entry.callId ?? entry.mentionedPage ?? entry.parent);
  if (entry.type === 'assistant') return Boolean(entry.text || entry.reasoning || entry.files.length);
  return entry.type === 'node' ? hasRow(entry) : entry.type !== 'note';
}

const Row = memo(({ entry, isLast }: { entry: Entry; isLast: boolean }): ReactNode => {
  switch (entry.type) {
    case 'user':
      return <UserRow message={entry} />;
    case 'assistant':
      return (
        <div data-nested={entry.parent !== undefined}>
          <AssistantRow id={entry.seq} {...entry} />
        </div>
      );
    case 'step':
      return <StepRow step={entry} />;
    case 'node':
      return <NodeRow record={entry} />;
    case 'end':
      return <EndingRow ending={entry} isLast={isLast} />;
    default:
      return <small className="compaction">{t('compacted')}</small>;
  }
});

/** Draws only the rows in view, and follows the end until the user scrolls away from it. */
export function Transcript({ conversationId }: { conversationId: string }): ReactNode {
  const entries = usePanel((state) => state.entries);
  const isLive = usePanel((state) => openRun(state) !== undefined);
  const rows = useMemo(() => [...entries.filter(isShown), 'live' as const], [entries]);
  const [isFollowing, setFollowing] = useState(true);
  // A row that the user opens to read must not be scrolled away.
  const [folds] = useState(() => ({ ids: new Set<number>(), onOpen: () => setFollowing(false) }));
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const lastOffset = useRef(0);

  useEffect(() => {
    const element = scroller.current;
    if (!isFollowing || !element?.firstElementChild) return;
    const observer = new ResizeObserver(() => element.scrollTo({ top: element.scrollHeight }));
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => observer.disconnect();
  }, [isFollowing]);

  useEffect(() => {
    if (isLive) setFollowing(true);
  }, [isLive]);

  /** The browser's own glide to either end stops short, as rows change their height on the way. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== scroller.current || (event.key !== 'Home' && event.key !== 'End')) return;
    event.preventDefault();
    setFollowing(event.key === 'End');
    if (event.key === 'Home') list.current?.scrollToIndex(0);
  }

  function onScroll(offset: number): void {
    const { scrollSize = 0, viewportSize = 0 } = list.current ?? {};
    if (scrollSize - viewportSize - offset < NEAR_END_PX) setFollowing(true);
    else if (offset < lastOffset.current) setFollowing(false);
    lastOffset.current = offset;
  }

  return (
    <div className="transcript">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <section ref={scroller} aria-label={t('conversation')} tabIndex={0} onKeyDown={onKeyDown}>
        <OpenFolds value={folds}>
          <Virtualizer ref={list} data={rows} onScroll={onScroll}>
            {(row, index) =>
              row === 'live' ? (
                <Fragment key={row}>
                  <Suspense>
                    <Products conversationId={conversationId} />
                  </Suspense>
                  <LiveRow />
                </Fragment>
              ) : (
                <Row key={row.seq} entry={row} isLast={!isLive && index === rows.length - 2} />
              )
            }
          </Virtualizer>
        </OpenFolds>
      </section>
      {!isFollowing && (
        <IconButton className="to-end" icon={ArrowDown} label={t('jumpToLatest')} onPress={() => setFollowing(true)} />
      )}
    </div>
  );
}
