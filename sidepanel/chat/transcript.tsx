import { ArrowDown, ListChecks } from 'lucide-react';
import { Fragment, type KeyboardEvent, lazy, memo, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { Virtualizer, type VirtualizerHandle } from 'virtua';
import type { Entry } from '../../shared/entries.ts';
import { formatNumber, t } from '../i18n.ts';
import { openRun, usePanel } from '../state/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { AssistantRow } from './assistant-row.tsx';
import { EndingRow } from './ending-row.tsx';
import { FoldButton, OpenFolds } from './fold.tsx';
import { LiveRow } from './live-row.tsx';
import { NodeRow } from './node-row.tsx';
import { useRows } from './rows.ts';
import { StepRow } from './step-row.tsx';
import { UserRow } from './user-row.tsx';

const Products = lazy(() => import('./products.tsx'));

const NEAR_END_PX = 24;
/** A key or a turn of the wheel glides on for a while. */
const GESTURE_MS = 1000;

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
  const isLive = usePanel((state) => openRun(state) !== undefined);
  const [isFollowing, setFollowing] = useState(true);
  const [rows, toggleStretch] = useRows(isFollowing);
  // A row that the user opens to read must not be scrolled away.
  const [folds] = useState(() => ({ ids: new Set<number>(), onOpen: () => setFollowing(false) }));
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const last = useRef({ offset: 0, height: 0, gestureAt: -Infinity });

  useEffect(() => {
    const element = scroller.current;
    if (!isFollowing || !element?.firstElementChild) return;
    const observer = new ResizeObserver(() => {
      element.scrollTo({ top: element.scrollHeight });
      // When a card closes or steps fold, the end moves up, which is not the user's scrolling away.
      Object.assign(last.current, { offset: element.scrollTop, height: element.scrollHeight });
    });
    observer.observe(element);
    observer.observe(element.firstElementChild);
    return () => observer.disconnect();
  }, [isFollowing]);

  useEffect(() => {
    if (isLive) setFollowing(true);
  }, [isLive]);

  function noteGesture(): void {
    last.current.gestureAt = performance.now();
  }

  /** The browser's own glide to either end stops short, as rows change their height on the way. */
  function onKeyDown(event: KeyboardEvent): void {
    noteGesture();
    if (event.target !== scroller.current || (event.key !== 'Home' && event.key !== 'End')) return;
    event.preventDefault();
    setFollowing(event.key === 'End');
    if (event.key === 'Home') list.current?.scrollToIndex(0);
  }

  function onScroll(): void {
    const { scrollHeight = 0, clientHeight = 0, scrollTop: offset = 0 } = scroller.current ?? {};
    // Rows that shrink and grow again within a frame move the view up too.
    const isByUser = scrollHeight === last.current.height || performance.now() - last.current.gestureAt < GESTURE_MS;
    if (scrollHeight - clientHeight - offset < NEAR_END_PX) setFollowing(true);
    else if (isByUser && offset < last.current.offset) setFollowing(false);
    Object.assign(last.current, { offset, height: scrollHeight });
  }

  return (
    <div className="transcript">
      <section
        ref={scroller}
        aria-label={t('conversation')}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
        tabIndex={0}
        onKeyDown={onKeyDown}
        onWheel={noteGesture}
        onTouchMove={noteGesture}
      >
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
              ) : row.type === 'stretch' ? (
                <FoldButton
                  key={`stretch ${row.seq}`}
                  isOpen={row.isOpen}
                  onPress={() => {
                    toggleStretch(row.seq);
                    if (!row.isOpen) setFollowing(false);
                  }}
                >
                  <ListChecks />
                  <span className="spacer">{t('stepCount', formatNumber(row.steps))}</span>
                </FoldButton>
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
