/** How a long operation tells its caller what it is doing, and is told to stop. */
export interface Supervision {
  /** Aborting it stops the work cleanly; the operation then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: { done: number; total: number; what: string }) => void) | undefined;
  /** Warnings and remarks for a person. */
  onNotice?: ((message: string) => void) | undefined;
}
