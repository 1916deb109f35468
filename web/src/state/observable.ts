import {useEffect, useState} from 'preact/hooks';

/** A value that components can follow. */
export class Observable<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: T) {}

  get value(): T {
    return this.current;
  }

  set(value: T): void {
    this.current = value;
    for (const listener of [...this.listeners]) listener();
  }

  /** Returns what ends the subscription. */
  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useObservable<T>(observable: Observable<T>): T {
  const [, show] = useState(() => observable.value);
  useEffect(() => {
    const update = (): void => show(() => observable.value);
    update();
    return observable.subscribe(update);
  }, [observable]);
  return observable.value;
}
