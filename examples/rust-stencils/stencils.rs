//! A calculator's stencils. `top` is the value on top of the stack, and `below` is where the next one under it is.

hosts! {
    fn show(value: i64);
}

stencils! {
    extern fn(top: i64, below: *mut i64) -> i64;

    fn push(value: i64) {
        *below.add(1) = top;
        next(value, below.add(1))
    }

    fn add(overflow: exit) {
        match top.checked_add(*below) {
            Some(sum) => next(sum, below.sub(1)),
            None => overflow(top, below),
        }
    }

    fn multiply(overflow: exit) {
        match top.checked_mul(*below) {
            Some(product) => next(product, below.sub(1)),
            None => overflow(top, below),
        }
    }

    fn print() {
        show(top);
        next(top, below)
    }

    fn stop(status: i8) {
        status.into()
    }
}
