export const toBase64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
export const fromBase64 = (text: string): Uint8Array => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** For a file of any size. */
export async function blobToBase64(blob: Blob): Promise<string> {
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, {onload, onerror}).readAsDataURL(blob));
  return String(reader.result).split(',')[1] ?? '';
}
