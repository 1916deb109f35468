import {classHighlighter, highlightCode} from '@lezer/highlight';
import type {ComponentChildren, JSX} from 'preact';
import {useMemo} from 'preact/hooks';

import type {SourceFile} from '../api/types';
import {grammarOf} from '../editor/grammars';
import {cellsIn, Notebook} from './notebook';

interface Props {
  file: SourceFile;
  language: string;
  marked?: number[];
  /** What to show below a line. */
  below?: (line: number) => ComponentChildren;
  onLine?: (line: number) => void;
}

/** For files that an autograder takes, which have no language of their own. */
const LANGUAGES: Record<string, string> = {py: 'python', c: 'c', h: 'cpp17', cpp: 'cpp17', java: 'java', js: 'javascript'};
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
  const extension = file.name.split('.').pop()?.toLowerCase() ?? '';
  const cells = useMemo(() => (extension === 'ipynb' ? cellsIn(file.text) : undefined), [file.text]);
  const lines = useMemo(
    () => (cells ? [] : highlighted(file.text.trimEnd(), language === 'answers' ? (LANGUAGES[extension] ?? '') : language)),
    [file.text, language],
  );
  if (cells)
    return <Notebook name={file.name} cells={cells} code={(text) => highlighted(text, 'python')} below={below} onCell={onLine} />;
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
