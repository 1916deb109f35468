// Shows a Jupyter notebook as Jupyter would. All of it is a student's, so its HTML is cleaned, and it loads nothing.
import DOMPurify from 'dompurify';
import {marked} from 'marked';
import type {ComponentChildren, JSX} from 'preact';
import {useLayoutEffect, useRef} from 'preact/hooks';

import {Faint, Output} from './layout';

interface Cell {
  cell_type?: unknown;
  source?: unknown;
  metadata?: {nbgrader?: {grade_id?: unknown; grade?: unknown; solution?: unknown; task?: unknown}};
  outputs?: {text?: unknown; traceback?: unknown; data?: Record<string, unknown>}[];
}

const TAGS =
  'a b blockquote br caption code del div em h1 h2 h3 h4 h5 h6 hr i img li ol p pre s span strong sub sup table tbody td th thead tr u ul';

const textOf = (lines: unknown): string =>
  [lines]
    .flat()
    .map((line) => (typeof line === 'string' ? line : ''))
    .join('');
// eslint-disable-next-line no-control-regex -- these are a terminal's colours
const uncoloured = (text: string): string => text.replace(/\x1b\[[\d;]*m/g, '');

/** Undefined unless the text is a notebook. */
export function cellsIn(text: string): Cell[] | undefined {
  try {
    const {cells} = JSON.parse(text) as {cells: unknown};
    return Array.isArray(cells) ? (cells.filter((cell) => cell && typeof cell === 'object') as Cell[]) : undefined;
  } catch {
    return undefined;
  }
}

function SafeHtml({html}: {html: string}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const clean =
      DOMPurify.sanitize(html.replace(/<style[^]*?<\/style>| style="[^"]*"/gi, ''), {
        ALLOWED_TAGS: TAGS.split(' '),
        ALLOWED_ATTR: ['href', 'src', 'alt', 'colspan', 'rowspan'],
        ALLOW_DATA_ATTR: false,
        ALLOW_ARIA_ATTR: false,
        RETURN_DOM_FRAGMENT: true,
      }) ?? new DocumentFragment();
    for (const image of clean.querySelectorAll('img')) {
      if (!/^data:image\/(png|jpeg|gif);/.test(image.getAttribute('src') ?? ''))
        image.replaceWith(`[${image.alt || 'a picture'}]`);
      else image.alt ||= 'A picture';
    }
    for (const link of clean.querySelectorAll('a')) {
      if (!/^https?:/i.test(link.getAttribute('href') ?? '')) link.removeAttribute('href');
    }
    for (const heading of clean.querySelectorAll('h1, h2, h3, h4, h5, h6')) heading.setAttribute('aria-level', '3');
    holder.current?.replaceChildren(clean);
  }, [html]);
  return <div class="statement" ref={holder} tabIndex={0} />;
}

function CellOutput({output}: {output: NonNullable<Cell['outputs']>[number]}): JSX.Element | null {
  const data = output?.data ?? {};
  const picture = ['image/png', 'image/jpeg'].find((type) => data[type]);
  if (picture)
    return <img alt="A figure that the cell drew" src={`data:${picture};base64,${textOf(data[picture]).replace(/\s/g, '')}`} />;
  if (data['text/html']) return <SafeHtml html={textOf(data['text/html'])} />;
  const text = textOf(output?.text ?? data['text/plain']) || [output?.traceback].flat().map(textOf).join('\n');
  return text ? <Output text={uncoloured(text)} /> : null;
}

interface Props {
  name: string;
  cells: Cell[];
  code: (text: string) => ComponentChildren[][];
  /** For a notebook, a cell counts as a line. */
  below?: (cell: number) => ComponentChildren;
  onCell?: (cell: number) => void;
}

export function Notebook({name, cells, code, below, onCell}: Props): JSX.Element {
  return (
    <figure class="source notebook">
      <figcaption>
        {name} {cells.some(({outputs}) => outputs?.length) && <Faint>with the outputs that were saved in it</Faint>}
      </figcaption>
      {cells.map(({cell_type: type, source, metadata, outputs}, i) => {
        const marks = metadata?.nbgrader;
        return (
          <>
            <div class="line">
              <span class={onCell ? 'number active' : 'number'} data-line={i + 1} onClick={() => onCell?.(i + 1)} />
              <div class="cell">
                {Boolean(marks?.task ?? false) || Boolean(marks?.grade && marks.solution) ? (
                  <p class="remark">Marked by a person: {textOf(marks?.grade_id)}</p>
                ) : null}
                {type === 'markdown' ? (
                  <SafeHtml html={marked.parse(textOf(source), {async: false})} />
                ) : (
                  <pre tabIndex={0}>{code(textOf(source)).map((line) => [line, '\n'])}</pre>
                )}
                {Array.isArray(outputs) && outputs.map((output) => <CellOutput output={output} />)}
              </div>
            </div>
            {below?.(i + 1)}
          </>
        );
      })}
    </figure>
  );
}
