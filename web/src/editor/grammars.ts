import {cppLanguage} from '@codemirror/lang-cpp';
import {javaLanguage} from '@codemirror/lang-java';
import {javascriptLanguage, typescriptLanguage} from '@codemirror/lang-javascript';
import {pythonLanguage} from '@codemirror/lang-python';
import {type Language, StreamLanguage} from '@codemirror/language';
import {csharp, kotlin, scala} from '@codemirror/legacy-modes/mode/clike';
import {d} from '@codemirror/legacy-modes/mode/d';
import {fortran} from '@codemirror/legacy-modes/mode/fortran';
import {gas} from '@codemirror/legacy-modes/mode/gas';
import {go} from '@codemirror/legacy-modes/mode/go';
import {haskell} from '@codemirror/legacy-modes/mode/haskell';
import {lua} from '@codemirror/legacy-modes/mode/lua';
import {oCaml} from '@codemirror/legacy-modes/mode/mllike';
import {octave} from '@codemirror/legacy-modes/mode/octave';
import {pascal} from '@codemirror/legacy-modes/mode/pascal';
import {perl} from '@codemirror/legacy-modes/mode/perl';
import {r} from '@codemirror/legacy-modes/mode/r';
import {ruby} from '@codemirror/legacy-modes/mode/ruby';
import {rust} from '@codemirror/legacy-modes/mode/rust';
import {scheme} from '@codemirror/legacy-modes/mode/scheme';
import {shell} from '@codemirror/legacy-modes/mode/shell';
import {sqlite} from '@codemirror/legacy-modes/mode/sql';

const modes = {
  csharp,
  kotlin,
  scala,
  d,
  fortran,
  gas,
  go,
  haskell,
  lua,
  ocaml: oCaml,
  octave,
  pascal,
  perl,
  r,
  ruby,
  rust,
  racket: scheme,
  bash: shell,
  sql: sqlite,
};
const GRAMMARS = new Map<string, Language>([
  ['c', cppLanguage],
  ['cpp', cppLanguage],
  ['java', javaLanguage],
  ['javascript', javascriptLanguage],
  ['typescript', typescriptLanguage],
  ['python', pythonLanguage],
  ['pypy', pythonLanguage],
  ...Object.entries(modes).map(([id, mode]): [string, Language] => [id, StreamLanguage.define(mode)]),
]);

/** By a language's id, less any version at its end. Others are shown as plain text. */
export const grammarOf = (language: string): Language | undefined => GRAMMARS.get(language.replace(/\d+$/, ''));
