/** borg's folder under an XDG base directory. Plain `borg` belongs to BorgBackup. */
export function xdgFolder(base: string | undefined, home: string | undefined, fallback: string): string | undefined {
  if (base?.startsWith("/")) return `${base}/borg-scars`;
  return home ? `${home}/${fallback}/borg-scars` : undefined;
}
