/* What a stencil returns. The failures are the example's `Failure`. */
enum Status { OK, OVERFLOW, WRONG_TYPE, OUT_OF_BOUNDS, DIVISION_BY_ZERO, TOO_DEEP };
