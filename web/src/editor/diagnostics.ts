// Finds the lines that compilers and tracebacks speak of.
import type {Diagnosis, SourceFile} from '../api/types';

export interface Diagnostic {
  file: string;
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

const MAX_DIAGNOSTICS = 30;
const LOCATED = [
  /^(?<file>[^:]+):(?<line>\d+)(?::\d+(?:-\d+)?)?: *(?<message>.+)$/,
  /^(?<file>[^(]+)\((?<line>\d+)(?:,\d+)?\):? *(?<message>.+)$/,
];
/** rustc gives the place on the line after the message. */
const ARROW = /^ *--> (?<file>[^:]+):(?<line>\d+)/;
/** Python gives it before, and the innermost call last. */
const FRAME = /^ *File "(?<file>[^"]+)", line (?<line>\d+)/;

function diagnosticsInLog(log: string, fileNamed: (name: string) => string | undefined): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const add = (place: Record<string, string> | undefined, message: string): void => {
    const file = fileNamed(place?.file ?? '');
    if (file && !/^(note|In |required from)/.test(message)) {
      diagnostics.push({file, line: Number(place?.line), severity: /^warning/i.test(message) ? 'warning' : 'error', message});
    }
  };
  let frame: Record<string, string> | undefined;
  const lines = log.split('\n');
  for (const [i, line] of lines.entries()) {
    const called = FRAME.exec(line)?.groups;
    if (called && fileNamed(called.file ?? '')) frame = called;
    if (frame && /^\S/.test(line) && !called) {
      add(frame, line);
      frame = undefined;
    }
    add(ARROW.exec(line)?.groups, lines[i - 1] ?? '');
    for (const place of LOCATED.map((pattern) => pattern.exec(line)?.groups)) add(place, place?.message ?? '');
  }
  return diagnostics;
}

export function diagnosticsIn(files: SourceFile[], logs: string[], diagnosis?: Diagnosis | null): Diagnostic[] {
  const fileNamed = (name: string): string | undefined => files.find((file) => file.name === name.replace(/^\.\//, ''))?.name;
  const diagnosed: Diagnostic[] =
    diagnosis?.file && diagnosis.line
      ? [{file: diagnosis.file, line: diagnosis.line, severity: 'error', message: diagnosis.message}]
      : [];
  const found = logs
    .flatMap((log) => diagnosticsInLog(log, fileNamed))
    .filter((diagnostic) => !diagnosed.some(({file, line}) => file === diagnostic.file && line === diagnostic.line));
  return [...new Map([...diagnosed, ...found].map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values()].slice(
    0,
    MAX_DIAGNOSTICS,
  );
}
