//! The C programs, and their assembly.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use testkit::compile::Compiler;
use testkit::target::Arch;
use testkit::{tool, vm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Lua,
    Sqlite,
    Zstd,
}

/// The folder of a crate that `sources/Cargo.toml` names.
fn fetched(name: &str) -> PathBuf {
    static METADATA: LazyLock<serde_json::Value> = LazyLock::new(|| {
        let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/real_code/sources/Cargo.toml");
        let arguments = ["metadata", "--locked", "--format-version=1", "--manifest-path", manifest];
        serde_json::from_slice(&tool::run(Command::new(env!("CARGO")).args(arguments), b"").unwrap()).unwrap()
    });
    let package = METADATA["packages"].as_array().unwrap().iter().find(|package| package["name"] == name).unwrap();
    Path::new(package["manifest_path"].as_str().unwrap()).with_file_name("")
}

fn includes(folder: &Path) -> String {
    vm::files_under(folder, "c").iter().map(|file| format!("#include {:?}\n", folder.join(file))).collect()
}

impl Program {
    /// The whole program as one file of C.
    fn source(self) -> String {
        match self {
            Program::Lua => {
                let library = includes(&fetched("lua-src").join("lua-5.4.9"));
                format!("#define LUA_CORE\n#define LUA_LIB\n{library}{}", include_str!("lua_main.c"))
            }
            Program::Sqlite => format!("#include {:?}\n", fetched("libsqlite3-sys").join("sqlite3/sqlite3.c")),
            Program::Zstd => {
                let library = fetched("zstd-sys").join("zstd/lib");
                let parts = ["common", "compress", "decompress"].map(|part| includes(&library.join(part))).concat();
                format!(
                    "#define ZSTD_DISABLE_ASM\n#define ZSTD_DEPS_NEED_MALLOC\n#define ZSTD_DEPS_NEED_MATH64\n{parts}"
                )
            }
        }
    }
}

/// One compilation of one program.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub program: Program,
    pub compiler: Compiler,
    pub triple: &'static str,
    pub flags: &'static str,
}

impl Case {
    /// Where its files go, but for their extension.
    pub fn stem(&self) -> PathBuf {
        let Case { program, compiler, triple, flags } = self;
        let name = format!("{program:?}-{compiler:?}-{triple}{flags}").replace([' ', '(', ')'], "").to_lowercase();
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("real_code").join(name)
    }

    /// Apple's and Microsoft's SDKs are not free to install, so Linux's and mingw-w64's headers stand in.
    fn headers(&self) -> String {
        let apple = "-U__APPLE__ -U__nonnull -fno-blocks -isystem";
        let windows = "-fno-ms-compatibility -fgnuc-version=4.2.1 -U_MSC_VER -D__MINGW32__ -D__declspec=__declspec \
                       -idirafter /usr/share/mingw-w64/include";
        match (self.triple.split('-').nth(1), Arch::of(self.triple)) {
            (Some("apple"), Arch::AArch64) => format!("{apple} /usr/aarch64-linux-gnu/include"),
            (Some("apple"), _) => format!("{apple} /usr/include/x86_64-linux-gnu -isystem /usr/include"),
            (Some("pc"), Arch::I686) => format!("{windows} -D_X86_"),
            (Some("pc"), _) => windows.to_owned(),
            _ => String::new(),
        }
    }

    /// The compiler's output, which is kept for the next run.
    pub fn assembly(&self) -> Result<Vec<u8>, String> {
        let (source, mut command) = (self.program.source(), self.compiler.command(self.triple));
        command.args(self.flags.split_whitespace()).args(self.headers().split_whitespace());
        command.args(["-w", "-S", "-x", "c", "-", "-o", "-"]);
        let mut hasher = DefaultHasher::new();
        (&source, format!("{command:?}")).hash(&mut hasher);
        let path = self.stem().with_extension(format!("{:08x}.s", hasher.finish() as u32));
        fs::read(&path).or_else(|_| {
            let text = tool::run(&mut command, source.as_bytes())?;
            let partial = path.with_extension("partial");
            fs::create_dir_all(path.with_file_name("")).unwrap();
            fs::write(&partial, &text).and_then(|()| fs::rename(partial, path)).unwrap();
            Ok(text)
        })
    }
}
