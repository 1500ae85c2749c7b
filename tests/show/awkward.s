	.type	_JIT_ENTRY, @function
_JIT_ENTRY:
	movabsq	$"_JIT_<img src=x onerror=alert(1)>[31m", %rax
	cmpq	%rax, %r14	# </script><script>alert(2)</script><!-- "]; x [label="y \N \l &amp; ]0;title 2J ‮ � end\
	je	".L<b>label</b>"
	jmp	"<i>&lt;[2J"
".L<b>label</b>":
	incq	%r14
	jmp	_JIT_CONTINUE
