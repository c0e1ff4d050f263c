#!/usr/bin/env bash
# Builds the benchmark's programs with Debian's gcc-riscv64-unknown-elf, into the folder given or this one.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=${1:-$here}
bare=$here/../../../crates/machine/tests/conformance/src

compile() {
    riscv64-unknown-elf-gcc -march=rv32im_zicsr -mabi=ilp32 -O2 -ffreestanding -nostdlib -s -Wl,-n,--no-warn-rwx-segments "$@"
}

kinds=(layers blits blits_turned blits_on_tiles backdrop matrix palette blend screen layer_mode registers palette_by_dma
    registers_by_dma memory_by_dma memory_by_cpu small_blits empty_list blits_and_registers blits_and_dma
    stores_into_blits everything)
for kind in "${kinds[@]}"; do
    compile -I "$bare" -T "$bare/rom.ld" -DKIND="$kind" "$here/worst.c" -o "$out/worst-${kind//_/-}.elf"
done

# Each place is: name, code, data, exit register.
for place in "rom 0x20000000 0x80010000 0x10000004" "ram 0x80000000 0x80010000 0x10000004" "ckb 0x10000 0x20000 0x20000"; do
    read -r name code data exit_register <<<"$place"
    for kind in crc sort matrices sieve queens; do
        compile -mno-relax -T "$here/compute.ld" -DKIND="$kind" "$here/compute.c" -o "$out/$kind-$name.elf" \
            "-Wl,--defsym=code=$code,--defsym=data=$data,--defsym=exit_register=$exit_register"
    done
done
