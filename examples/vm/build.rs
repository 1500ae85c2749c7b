fn main() {
    stencilopt::Build::new().file("stencils/ops.c").compile("ops");
}
