/** What reads two ways in a file is settled by the zone's role. This notes whether anything was. */
export class Doubt {
  wasSettled = false;

  constructor(private readonly role: string | undefined) {}

  /** Ask only where the answer changes the zone. */
  takesSmaller(): boolean {
    this.wasSettled = true;
    return this.role === 'keep-in';
  }
}
