// Minimal hosts often lack bzip2, xz and zip. Ansible never needs those, since Python's library has all three formats.

/** Takes a codec's name, and then behaves as gzip does in a pipe: `-d` decompresses. */
const FILTER = `import importlib, shutil, sys
codec, given, made = importlib.import_module(sys.argv[1]), sys.stdin.buffer, sys.stdout.buffer
with codec.open(given) if "-d" in sys.argv else codec.open(made, "wb") as packed:
    shutil.copyfileobj(*((packed, made) if "-d" in sys.argv else (given, packed)))`;

const WRITE_ZIP = `import os, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive:
    for name in sys.stdin.buffer.read().split(b"\\0")[:-1]:
        archive.write(os.fsdecode(name))`;

const LIST_ZIP = `import sys, zipfile
for member in zipfile.ZipFile(sys.argv[1]).infolist():
    print(member.CRC, ascii(member.filename))`;

/** An error is reported in one line. */
function python(program: string, argument: string): string[] {
  return ['python3', '-I', '-c', `import sys; sys.tracebacklimit = 0\n${program}`, argument];
}

export const pythonFilter = (codec: string): string[] => python(FILTER, codec);
/** It reads the members' names, each ended by a NUL. */
export const pythonZip = (path: string): string[] => python(WRITE_ZIP, path);
export const pythonZipListing = (path: string): string[] => python(LIST_ZIP, path);
