// Asks the daemon what the files that a student picks hold: it unpacks, decodes and sorts them as for any hand-in.
import {useEffect, useState} from 'preact/hooks';

import {api} from '../api/client';
import type {Attachment, Intake, Place} from '../api/types';
import {blobToBase64} from '../state/base64';
import {placeOf, route} from '../state/router';
import type {Work} from './work';

const MAX_BYTES = 16 * 2 ** 20;

export interface ChosenFile {
  name: string;
  bytes: ArrayBuffer;
}

/** Reads them at once, since a browser cannot read a chosen file after it has been saved again. */
export async function readChosen(files: File[], maxBytes = MAX_BYTES): Promise<ChosenFile[]> {
  if (files.reduce((sum, {size}) => sum + size, 0) > maxBytes)
    throw new Error(`These files have more than ${maxBytes / 2 ** 20} MiB. Choose only the source files, or a zip of them.`);
  return Promise.all(
    files.map(async (file) => ({
      name: file.webkitRelativePath || file.name,
      bytes: await file.arrayBuffer().catch(() => {
        throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`);
      }),
    })),
  );
}

export function inBase64(chosen: ChosenFile[]): Promise<Attachment[]> {
  return Promise.all(chosen.map(async ({name, bytes}) => ({name, base64: await blobToBase64(new Blob([bytes]))})));
}

interface Editor {
  language: string;
  /** The names of the files with typed work. */
  beside: string[];
  /** For a file that is not Unicode and does not say what it is. */
  encoding?: string;
}

/** The files one after another, and the part of a query that tells them apart. */
function inOneBody(chosen: ChosenFile[]): {query: URLSearchParams; body: Blob} {
  const query = new URLSearchParams(
    chosen.flatMap(({name, bytes}) => [
      ['filename', name],
      ['size', String(bytes.byteLength)],
    ]),
  );
  return {query, body: new Blob(chosen.map(({bytes}) => bytes))};
}

export function takeIn(place: Place, chosen: ChosenFile[], {language, beside, encoding}: Editor): Promise<Intake> {
  const {query, body} = inOneBody(chosen);
  for (const name of beside) query.append('beside', name);
  return api<Intake>(`${route(['intake'], {...placeOf(place), language, encoding})}&${query}`, {method: 'POST', body});
}

/** The file in which work of several files starts, as the daemon would decide it. It asks once typing pauses. */
export function useStart(place: Place, {language, files}: Work): string | undefined {
  const [start, setStart] = useState<string>();
  useEffect(() => {
    let isCurrent = files.length > 1;
    const show = (name?: string): void => {
      if (isCurrent) setStart(name);
    };
    const ask = (): void =>
      void api<Intake>(route(['intake'], {...placeOf(place), language}), {method: 'POST', body: {files}}).then(
        (reply) => show(reply.start),
        () => show(),
      );
    const timer = isCurrent ? setTimeout(ask, 1000) : undefined;
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [language, files]);
  return files.length > 1 && files.some(({name}) => name === start) ? start : undefined;
}
