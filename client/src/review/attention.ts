// Whether a key press can be a person's word on what the view shows.

export interface Press {
  /** When the key went down, which may be well before its event is handled. */
  timeStamp: number;
  repeat?: boolean;
}

/** A claim that changes while it is being read takes a moment to be noticed. */
const NOTICE_MILLISECONDS = 600;

export class Attention {
  private paintedAt = Number.POSITIVE_INFINITY;
  private showing = 0;

  /** `afterPaint` calls back with the time at which the present content has reached the screen. */
  constructor(private readonly afterPaint: (callback: (time: number) => void) => void) {}

  /** What was shown is gone or has changed, and nothing new has been seen yet. */
  lose(): void {
    this.showing++;
    this.paintedAt = Number.POSITIVE_INFINITY;
  }

  show(how: "anew" | "changed" = "anew"): void {
    this.lose();
    const { showing } = this;
    this.afterPaint((time) => {
      if (showing === this.showing) this.paintedAt = time + (how === "changed" ? NOTICE_MILLISECONDS : 0);
    });
  }

  allows({ timeStamp, repeat }: Press): boolean {
    return !repeat && timeStamp >= this.paintedAt;
  }
}
