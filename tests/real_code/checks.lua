-- Runs most parts of the interpreter and its libraries on known answers, and prints how many held.
local count = 0
local function same(found, wanted)
  if found ~= wanted then error(("%s is not %s"):format(found, wanted), 2) end
  count = count + 1
end
local function fails(pattern, ...)
  local ok, message = pcall(...)
  same(not ok and tostring(message):find(pattern) ~= nil, true)
end
local function joined(...) return table.concat({ ... }, " ") end

-- Numbers. The operands are variables, so that the compiler folds nothing.
local seven, two, half = 7, 2, 0.5
same(joined(seven // two, -seven // two, -seven % two, seven / two, seven ^ two), "3 -4 1 3.5 49.0")
same(joined(seven & two, seven | 8, seven ~ two, ~seven, seven << 62, -seven >> 60), "2 15 5 -8 -4611686018427387904 15")
same(joined(seven % -half, seven // half, math.fmod(-seven, two), math.floor(-half), math.sqrt(seven + two)), "0.0 14.0 -1 -1 3.0")
same(math.maxinteger + two, math.mininteger + 1)
same(math.maxinteger < math.maxinteger + 0.0, true)
same(joined(tonumber("0x1p4"), tonumber("zz", 36), "10" + seven, math.tointeger(3.0)), "16.0 1295 17 3")
fails("divide by zero", function() return seven // 0 end)
fails("no integer representation", function() return half | 1 end)

-- Calls, closures and loops.
local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end
local function down(n) if n == 0 then return "bottom" end return down(n - 1) end
same(fib(20), 6765)
same(down(100000), "bottom")
same(select("#", table.unpack({}, 1, 200)), 200)
local counters = {}
for i = 1, 3 do counters[i] = function() i = i * 2 return i end end
same(joined(counters[3](), counters[3](), counters[1]()), "6 12 2")
local sum = 0
for x = 10, 1, -half do
  if x % 1 ~= 0 then goto next end
  sum = sum + x
  ::next::
end
same(sum, 55.0)

-- Tables.
local composite, primes = {}, {}
for n = 2, 10000 do
  if not composite[n] then
    primes[#primes + 1] = n
    for multiple = n * n, 10000, n do composite[multiple] = true end
  end
end
same(joined(#primes, primes[1000]), "1229 7919")
local shuffled, in_place = {}, 0
for i = 1, 1008 do shuffled[i] = i * 389 % 1009 end
table.sort(shuffled, function(a, b) return a > b end)
for i, value in ipairs(shuffled) do in_place = in_place + (value == 1009 - i and 1 or 0) end
same(in_place, 1008)
local words = { "pear", "fig", "apple", "lime" }
table.insert(words, 2, table.remove(words))
table.sort(words)
same(table.concat(table.move(words, 1, 2, 4), ","), "apple,fig,lime,apple,fig")
local mixed, keys = {}, 0
for i = 1, 500 do mixed["k" .. i], mixed[i + half], mixed[-i] = i, i, i end
for key, value in pairs(mixed) do keys, mixed[key] = keys + value, nil end
same(joined(keys, tostring(next(mixed))), "375750 nil")

-- Strings.
same(("%5d|%-4s|%.3f|%x|%q|%g"):format(42, "ab", math.pi, 255, "a\0b", 1e20), '   42|ab  |3.142|ff|"a\\0b"|1e+20')
same(joined(("one two"):gsub("(%w+) (%w+)", "%2 %1")), "two one 1")
same(joined(("f(a(b)c) x=12"):match("(%b())%s+%f[%a](%a)=([0-9]-)$")), "(a(b)c) x 12")
same(("ab"):rep(3, "-"):upper():reverse():sub(2, -2), "A-BA-B")
same(joined(string.unpack(">i3<dzs2", string.pack(">i3<dzs2", -2, 1.5, "zero", "sized"))), "-2 1.5 zero sized 24")
same(joined(utf8.len("añ€😀"), utf8.codepoint("€"), #utf8.char(0x1F600), utf8.offset("añ€", 3)), "4 8364 4 4")
same(os.date("!%Y-%m-%d", 86400 * 365), "1971-01-01")

-- Metamethods, errors and coroutines.
local closed
local meta = {
  __add = function(a, b) return a.n + b end,
  __concat = function(a, b) return a .. b.n end,
  __index = function(_, key) return key .. "?" end,
  __lt = function(a, b) return a.n < b end,
  __call = function(self, x) return self.n * x end,
  __close = function(_, cause) closed = cause end,
}
local object = setmetatable({ n = 6 }, meta)
same(joined(object + 1, "n" .. object, object.what, tostring(object < 7), object(7)), "7 n6 what? true 42")
fails("^thrown$", function() local _ <close> = object; error("thrown", 0) end)
same(closed, "thrown")
fails("field 'missing'", function() return words.missing.deeper end)
fails("stack overflow", function() local function deep() return 1 + deep() end return deep() end)
local squares = coroutine.wrap(function(n)
  while true do n = select(2, pcall(coroutine.yield, n * n)) end
end)
same(joined(squares(3), squares(4), squares(5)), "9 16 25")

-- The compiler, and its output dumped and loaded.
same(load(string.dump(load("local a, b = ... return a * b + #[==[long]==] + 0x10")))(6, 7), 62)
same(select(2, load("x = = 1", "=text")), "text:1: unexpected symbol near '='")
same(load("return 0" .. (" + select(1, 1)"):rep(300))(), 300)

-- Both collectors.
for _, mode in ipairs({ "generational", "incremental" }) do
  collectgarbage(mode)
  local weak, finalized = setmetatable({ [object] = {} }, { __mode = "k" }), 0
  for i = 1, 5000 do weak[setmetatable({}, { __gc = function() finalized = finalized + 1 end })] = tostring(i) end
  collectgarbage()
  collectgarbage()
  same(finalized, 5000)
  same(next(weak, (next(weak))), nil)
end

print(count .. " checks hold")
