// Asks the daemon what the files that a student picks hold: it unpacks, decodes and sorts them as for any hand-in.
import {api} from '../api/client';
import type {Intake, Place} from '../api/types';
import {placeOf, route} from '../state/router';

const MAX_BYTES = 16 * 2 ** 20;

export interface ChosenFile { name: string; bytes: ArrayBuffer }

/** Reads them at once, since a browser cannot read a chosen file after it has been saved again. */
export async function readChosen(files: File[]): Promise<ChosenFile[]> {
  if (files.reduce((sum, {size}) => sum + size, 0) > MAX_BYTES) throw new Error('These files have more than 16 MiB. Choose only the source files, or a zip of them.');
  return Promise.all(files.map(async (file) => ({
    name: file.name,
    bytes: await file.arrayBuffer().catch(() => { throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`); }),
  })));
}

interface Editor {
  language: string;
  /** The names of the files with typed work. */
  beside: string[];
  /** For a file that is not Unicode and does not say what it is. */
  encoding?: string;
}

export function takeIn(place: Place, chosen: ChosenFile[], {language, beside, encoding}: Editor): Promise<Intake> {
  const lists = new URLSearchParams([
    ...chosen.flatMap(({name, bytes}) => [['filename', name], ['size', String(bytes.byteLength)]]), ...beside.map((name) => ['beside', name])]);
  return api<Intake>(`${route(['intake'], {...placeOf(place), language, encoding})}&${lists}`, {method: 'POST', body: new Blob(chosen.map(({bytes}) => bytes))});
}
