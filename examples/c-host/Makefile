STENCILOPT ?= stencilopt
CFLAGS ?= -O2 -Wall -Wextra

countdown: main.c ops.h
	$(CC) $(CFLAGS) -o $@ main.c

ops.h: stencils.c
	+$(STENCILOPT) build stencils.c --emit c -o $@

clean:
	rm -f countdown ops.h

.PHONY: clean
