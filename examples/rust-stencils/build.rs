fn main() {
    stencilopt::Build::new().file("stencils.rs").compile("ops");
}
