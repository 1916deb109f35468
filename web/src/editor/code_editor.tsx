import {closeBrackets, closeBracketsKeymap} from '@codemirror/autocomplete';
import {defaultKeymap, history, historyKeymap, indentWithTab} from '@codemirror/commands';
import {bracketMatching, indentOnInput, indentUnit, syntaxHighlighting} from '@codemirror/language';
import {searchKeymap} from '@codemirror/search';
import {Compartment, EditorState, type Extension} from '@codemirror/state';
import {EditorView, highlightSpecialChars, keymap, lineNumbers} from '@codemirror/view';
import {classHighlighter} from '@lezer/highlight';
import type {JSX} from 'preact';
import {useLayoutEffect, useRef} from 'preact/hooks';

import type {SourceFile} from '../api/types';
import type {Diagnostic} from './diagnostics';
import {grammarOf} from './grammars';
import {lineDiagnostics, setDiagnostics} from './line_diagnostics';

interface Props {
  file: SourceFile;
  language: string;
  /** They are shown only if the file still has the text that they are about. */
  diagnostics: Diagnostic[];
  diagnosedText?: string;
  onChange: (text: string) => void;
  onRun: () => void;
}

const NONCE = (document.currentScript as HTMLScriptElement | null)?.nonce ?? '';
const grammar = new Compartment();

function extensions(latest: {current: Props}): Extension {
  const {file} = latest.current;
  return [
    lineNumbers(),
    highlightSpecialChars(),
    history(),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    lineDiagnostics,
    grammar.of([]),
    syntaxHighlighting(classHighlighter),
    indentUnit.of(/^\t/m.test(file.text) || /makefile$/i.test(file.name) ? '\t' : '    '),
    keymap.of([
      {
        key: 'Mod-Enter',
        run: () => {
          latest.current.onRun();
          return true;
        },
      },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
      indentWithTab,
    ]),
    EditorView.lineWrapping,
    EditorView.cspNonce.of(NONCE),
    EditorView.contentAttributes.of({'aria-label': `Code of ${file.name}`, 'aria-describedby': 'editor-keys', tabindex: '0'}),
    EditorView.domEventHandlers({drop: (event) => Boolean(event.dataTransfer?.files.length)}),
    EditorView.updateListener.of(({docChanged, state}) => {
      if (docChanged && state.doc.toString() !== latest.current.file.text) latest.current.onChange(state.doc.toString());
    }),
  ];
}

/** Each file keeps its own cursor and history. */
export function CodeEditor(props: Props): JSX.Element {
  const {file, language, diagnostics, diagnosedText} = props;
  const latest = useRef(props);
  latest.current = props;
  const holder = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>();
  const states = useRef(new Map<string, EditorState>());

  useLayoutEffect(() => {
    const state = states.current.get(file.name) ?? EditorState.create({doc: file.text, extensions: extensions(latest)});
    const editor = (view.current = new EditorView({state, parent: holder.current ?? undefined}));
    return () => {
      states.current.set(file.name, editor.state);
      editor.destroy();
    };
  }, [file.name]);
  useLayoutEffect(() => view.current?.dispatch({effects: grammar.reconfigure(grammarOf(language) ?? [])}), [file.name, language]);
  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== file.text)
      view.current?.dispatch({changes: {from: 0, to: doc.length, insert: file.text}, effects: setDiagnostics.of([])});
  }, [file.name, file.text]);
  useLayoutEffect(
    () => view.current?.dispatch({effects: setDiagnostics.of(diagnosedText === file.text ? diagnostics : [])}),
    [file.name, JSON.stringify(diagnostics), diagnosedText],
  );
  return <div class="editor" ref={holder} />;
}
