//! Writes each target's seeds to its folder under `fuzz/corpus/`.

use std::path::Path;
use std::{fs, io};

use stencilopt_fuzz::{assembly, flow, ir, object};

fn main() -> io::Result<()> {
    let targets =
        [("assembly", assembly::seeds()), ("flow", flow::seeds()), ("ir", ir::seeds()), ("object", object::seeds())];
    for (target, seeds) in targets {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        seeds
            .iter()
            .enumerate()
            .try_for_each(|(number, seed)| fs::write(folder.join(format!("seed-{number}")), seed))?;
    }
    Ok(())
}
