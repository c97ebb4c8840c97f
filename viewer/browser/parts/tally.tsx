export function Tally({ share, text }: { share: number; text: string | number }) {
  return (
    <span class="tally">
      <span class="meter">
        <i style={{ width: `${100 * share}%` }} />
      </span>
      {text}
    </span>
  );
}
