// Turns files as they were saved into text for the editor.
import {unzipSync} from 'fflate';

import type {SourceFile} from '../api/types';

export interface ChosenFile { name: string; bytes: Uint8Array }

export class UnknownEncoding extends Error {}

const MAX_BYTES = 2 ** 20;
const MAX_ZIP_BYTES = 64 * MAX_BYTES;
const MAX_FILES = 100;
const LITTER = /(^|\/)(\.[^/]*|__MACOSX|__pycache__|node_modules|venv)(\/|$)|\/$|\.(o|obj|exe|class|pyc|pdf|docx|png|jpg)$/i;
const DECLARATION = /^((?:.*\n)?[ \t]*#.*coding[:=][ \t]*)([-\w.]+)/;
const tooLarge = (name: string): Error => new Error(`${name}: a submission is at most 1 MiB in ${MAX_FILES} files.`);

function unzipped({name, bytes}: ChosenFile): ChosenFile[] {
  let [size, count] = [0, 0];
  let entries;
  try {
    entries = unzipSync(bytes, {filter: (entry) => !LITTER.test(entry.name) && (size += entry.originalSize) <= MAX_BYTES && ++count <= MAX_FILES});
  } catch {
    throw new Error(`${name}: the archive is damaged, or has a password.`);
  }
  if (size > MAX_BYTES || count > MAX_FILES) throw tooLarge(name);
  let files = Object.entries(entries).map(([path, content]) => ({name: path.replaceAll('\\', '/'), bytes: content}));
  if (files.length === 0) throw new Error(`${name}: the archive holds no source file.`);
  for (let top: string; (top = files[0]?.name.replace(/\/.*/, '/') ?? '').endsWith('/') && files.every((file) => file.name.startsWith(top));) {
    files = files.map((file) => ({...file, name: file.name.slice(top.length)}));
  }
  return files;
}

/** Reads them at once, since a browser cannot read a chosen file after it has been saved again. */
export async function readChosen(files: File[]): Promise<ChosenFile[]> {
  const read = await Promise.all(files.map(async (file) => {
    const isZip = /\.zip$/i.test(file.name);
    if (file.size > (isZip ? MAX_ZIP_BYTES : MAX_BYTES)) throw tooLarge(file.name);
    const buffer = await file.arrayBuffer().catch(() => { throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`); });
    const chosen = {name: file.name, bytes: new Uint8Array(buffer)};
    return isZip ? unzipped(chosen) : [chosen];
  }));
  return read.flat();
}

function decoded(bytes: Uint8Array, encoding: string | undefined, fatal: boolean): string | undefined {
  try {
    return encoding && new TextDecoder(encoding.replace(/^cp949$/i, 'euc-kr').replace(/^latin-1$/i, 'latin1'), {fatal}).decode(bytes);
  } catch {
    return undefined;
  }
}

/** `legacy` is for a file that is not Unicode and does not say what it is. Without it, that throws UnknownEncoding. */
export function asSource({name, bytes}: ChosenFile, legacy?: string): SourceFile {
  const marked = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
  if (!marked && bytes.includes(0)) throw new Error(`${name} is not a text file. Choose the source files themselves, or a zip of them.`);
  const declared = DECLARATION.exec(decoded(bytes, 'latin1', false) ?? '')?.[2];
  const text = decoded(bytes, marked ?? 'utf-8', true) ?? decoded(bytes, declared, true) ?? decoded(bytes, legacy, false);
  if (text === undefined) throw new UnknownEncoding(`${name} is not UTF-8. What was it saved as?`);
  // Notepad adds ".txt".
  return {name: name.normalize().replace(/(\.\w+)\.txt$/i, '$1'), text: text.replace(/\r\n?/g, '\n').replace(DECLARATION, '$1utf-8')};
}
