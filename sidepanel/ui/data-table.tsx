// biome-ignore-all lint/a11y/useSemanticElements: The rows of a real table cannot be positioned one by one.
// biome-ignore-all lint/a11y/useFocusableInteractive: These rows and headers are not interactive.
import './data-table.css';
import { type ReactNode, useRef } from 'react';
import { Virtualizer } from 'virtua';

const ROW_PX = 30;
const COLUMN_PX = 96;

interface Props<Item> {
  label: string;
  columns: string[];
  rows: Item[];
  cellsOf(row: Item): ReactNode[];
}

/** Draws only the rows in view, so their number does not matter. */
export function DataTable<Item>({ label, columns, rows, cellsOf }: Props<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  return (
    <div
      ref={scroller}
      className="data-table"
      role="table"
      aria-label={label}
      aria-rowcount={rows.length + 1}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
      tabIndex={0}
    >
      <div style={{ minWidth: columns.length * COLUMN_PX }}>
        <div role="row" aria-rowindex={1}>
          {columns.map((column, position) => (
            <span key={position} role="columnheader" title={column}>
              {column}
            </span>
          ))}
        </div>
        <Virtualizer data={rows} scrollRef={scroller} startMargin={ROW_PX} itemSize={ROW_PX}>
          {(row, index) => (
            <div key={index} role="row" aria-rowindex={index + 2}>
              {cellsOf(row).map((cell, position) => (
                <span key={position} role="cell" title={typeof cell === 'string' ? cell : undefined}>
                  {cell}
                </span>
              ))}
            </div>
          )}
        </Virtualizer>
      </div>
    </div>
  );
}
