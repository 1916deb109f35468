import {classHighlighter, highlightCode} from '@lezer/highlight';
import type {ComponentChildren, JSX} from 'preact';
import {useMemo} from 'preact/hooks';

import type {SourceFile} from '../api/types';
import {grammarOf} from '../editor/grammars';

interface Props {
  file: SourceFile;
  language: string;
  marked?: number[];
  /** What to show below a line. */
  below?: (line: number) => ComponentChildren;
  onLine?: (line: number) => void;
}

const MAX_HIGHLIGHTED = 200_000;

function highlighted(text: string, language: string): ComponentChildren[][] {
  const grammar = grammarOf(language);
  if (!grammar || text.length > MAX_HIGHLIGHTED) return text.split('\n').map((line) => [line]);
  const lines: ComponentChildren[][] = [[]];
  highlightCode(
    text,
    grammar.parser.parse(text),
    classHighlighter,
    (piece, classes) => lines.at(-1)?.push(classes ? <span class={classes}>{piece}</span> : piece),
    () => lines.push([]),
  );
  return lines;
}

/** A file to read, whole, so that the browser can search and print it. */
export function Source({file, language, marked = [], below, onLine}: Props): JSX.Element {
  const lines = useMemo(() => highlighted(file.text.trimEnd(), language), [file.text, language]);
  return (
    <figure class="source">
      <figcaption>{file.name}</figcaption>
      {lines.map((line, i) => (
        <>
          <div class={marked.includes(i + 1) ? 'line marked' : 'line'}>
            <span class={onLine ? 'number active' : 'number'} data-line={i + 1} onClick={() => onLine?.(i + 1)} />
            <code>{line}</code>
          </div>
          {below?.(i + 1)}
        </>
      ))}
    </figure>
  );
}
