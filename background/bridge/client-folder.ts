import type { ClientListener } from '../../shared/client-api.ts';
import type { Folder } from '../../shared/files.ts';
import { pack, unpack } from '../../shared/packing.ts';
import { parse } from '../../shared/rpc.ts';
import { SentFile } from '../../shared/sent-file.ts';

/** The folder of `--files`. The command reads and writes it, as the extension cannot. */
export function folderOfClient(client: Required<ClientListener>): Folder {
  return {
    list: () => client.listFolder(),
    async read(path) {
      const sent = await client.readFromFolder(path);
      return sent ? unpack(parse(SentFile, sent)) : undefined;
    },
    save: async (file) => client.saveToFolder(await pack(file)),
  };
}
