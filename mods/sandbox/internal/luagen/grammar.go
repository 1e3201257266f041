package luagen

import "strings"

// A variable's name gives its type, and every name is also a global, so any may be used anywhere and
// locals shadow freely. In the rules a capital is a variable, and a small letter an expression:
//
//	n  a number              l  a list of numbers, with no holes
//	s  a string              m  a table with any keys and values
//	a  any value             o  an object, with methods and metamethods
//	b  a condition           f  a function of a number and any values, whose first result is a number

// words are the rules that do not count as nesting.
var words = map[string][]string{
	"N": {"n1", "n2", "n3"}, "S": {"s1", "s2"}, "A": {"a1", "a2", "a3"}, "L": {"l1", "l2"}, "M": {"m1", "m2"}, "O": {"o1", "o2"},
	"name": {"x", "x", "y", "y", "z", "goto"},
	"locals": {
		"",
		"local n1, n2, s1, a1, a2, l1, m1, o1 = 4, -2.5, 'one two', nil, 'old', {5, 3}, {x = false}, new(6)",
		"local a3, a1, n3, n1, s2, m2, l2 = false, true, 10, 1, '', {7, y = 'y'}, {}",
	},
	"report":  {"say(n1, n2, n3, s1, s2, a1, a2, a3, l1, l2, m1, m2, o1, o2)"},
	"results": {"$n", "$n, $values", "$f($n, $values)", "($f($n))", "$N", "$N, $dots"},
	"values":  {"$a", "$a, $a", "$many", "$a, $many", "$many, $a", "($many)", "$a, $a, $many"},
	"many":    {"$dots", "$dots", "three()", "nothing()", "$f($N)", "unpack($L)", "select($digit, $dots)", "say($A, $N)"},
	"target":  {"$A", "$A", "$M.$name", "$M[$key]", "id($M)[$key]", "say($M).$name", "$O.$name", "$O[$key]"},
	"key":     {"$small", "$digit", "$digit", "'$name'", "$S", "finite($N)", "$digit * 1000 + $digit", "2 ^ 31", "0.5", "true", "say($digit)"},
	"digit":   strings.Fields("1 1 2 2 3 4 5"),
	"small":   strings.Fields("0 1 2 3 4 7 -1 -2 -5 20 1.5 '2'"),
	"numeral": strings.Fields("0 1 2 3 5 10 255 0.5 .25 3. 0.1 1e3 2.5E-3 0x10 0XfF 010 0010 1e15 1e100 123456789012345678 1e999 0xffffffffffffffffff"),
	// A factor is never a constant zero: Lua 5.1 confuses the constants 0 and -0 within a function.
	"factor":     {"$N", "$N", "$digit", "0.1", "id($n)"},
	"numberText": {"'10'", "'010'", "' 7 '", "'0x1F'", "'1e2'", "'-.5'", `'\t3\n'`, "'+2.'", "'-0x10'", "'0x.8p1'"},
	"oddText": {
		"$numberText", "''", "' '", "'1e'", "'0x'", "'1_000'", "'0b11'", "'0o7'", "'1 2'", "'--1'", "'1e999'", "'inf'", "'zz'",
		"'-ff'", "'1.2.3'", "'.'", "'77'", "'1f'", "'+'", `'\v1\f'`, "'Infinity'",
	},
	"text": {
		"''", "'a'", `"abc"`, "'Hello, World 42!'", "'k1=v1; key_2 = (a (b) c)'", `'tab\there\10\65\\\"\''`, "[[long ]=] 'x']]", "[==[a]]b]==]",
		`'caf\195\169 \255'`, "'aaa bab 0x1F -3.50'", "'[x]^%-+.*?$end'", `'\1\127 ~_Zz09\r\n'`,
	},
	"add": {"+", "-"}, "multiply": {"*", "/"}, "arithmetic": {"+", "-", "*", "/", "%"},
	"order": {"<", "<=", ">", ">="}, "equal": {"==", "~="}, "logic": {"and", "or"},
	"oddValue": {"nil", "true", "{}", "id", "'word'", "$O", "2", "$numberText"},
	"field":    {"$a", "$name = $a", "$name = $many", "[$key] = $a", "[$key] = $many", "$many"},

	"pattern": {"'$anchor$items$tail'"},
	"anchor":  {"", "", "", "^"}, "tail": {"", "", "", "$end"},
	"items": {"$item", "$item", "$item$item", "$item$item$item", "($item)$item", "$item($item$item)", "(($item)$item)()", "($single$repeat)$item%1"},
	"item":  {"$single", "$single$repeat", "$single$repeat", "$single$repeat", "()", "%b()", "%baa", "%f[$members]"},
	"single": {
		".", "$class", "$class", "$class", "[$members]", "[^$members]", "[]$members]", "[$members-]", "a", "b", "l", " ", "=", "%.", "%%", "%(", "%-", "]",
	},
	"class":   strings.Fields("%a %c %d %l %p %s %u %w %x %z %A %C %D %L %P %S %U %W %X %Z"),
	"members": {"$class", "a-f", "0-9", "$class$class", "_$class", "lo", "%]%-", "A-Z=^", `\128-\255`},
	"repeat":  {"*", "+", "-", "?"},
	"replacement": {
		"''", "'<%0>'", "'%1%%'", "'%2'", "7", "{a = 'A', l = false, [1] = 'first', [3] = 3}", "string.upper", "say", "nothing", "function(...) return select('#', ...) end",
	},
	"badPattern": {"'%'", "'[a'", "'(a'", "'a)'", "'.)'", "'%1'", "'%f'", "'%ba'", "'[^'", "'(.%1)'", "')'"},

	"spec":      {"%$flags$width$precision"},
	"flags":     {"", "", "", "-", "+", " ", "#", "0", "-+", "0#", " 0", "-0", "+ #"},
	"width":     {"", "", "1", "6", "12", "25"},
	"precision": {"", "", "", ".", ".0", ".1", ".3", ".14", ".20"},
	"floatVerb": strings.Fields("e E f g G"), "integerVerb": strings.Fields("d i u o x X"),
	"float":   {"finite($n)", "$numeral", "99999.95", "1e-5", "-1e999", "0.0001", "-2.5", "1 / 3", "100000", "$numberText"},
	"integer": {"$small", "255", "-3.9", "2 ^ 53", "-2 ^ 40", "1e9", "$numberText"},
}

// expression holds the forms of one type of expression.
type expression struct{ leaves, compound []string }

var expressions = map[string]expression{
	"n": {
		[]string{"$N", "$N", "$N", "$numeral", "$digit", "#$L", "#$S", "$O.value"},
		[]string{
			// Adding 0 turns -0 into 0, as gopher-lua's arithmetic does by itself: a known difference.
			"($n $add $n + 0)", "($n $multiply $factor + 0)", "($n % $n)", "(-$factor)", "(whole($n) ^ $digit)", "($digit ^ -$digit)",
			"($N $add $N $multiply -$digit ^ 2 % $digit $add $n + 0)", "($N $arithmetic ($f($N)) + 0)",
			"($numberText $add $n)", "($factor $arithmetic $numberText)", "(-$numberText)", "($digit ^ '2')",
			"(($b) and $n or $n)", "($L[$small] or $n)", "#$s", "#$l", "($f($n, $values))", "(say($n))", "$o:plus($n)", "select('#', $values)",
			"math.floor($n)", "math.ceil($n)", "math.abs($n)", "math.sqrt($n)", "math.max($n, $n, $small)", "math.min($n, $n)", "math.fmod($n, $n)",
			"((function($A, $N) $body end)($a, $n) + 1)", "((function(...) $varargBody end)($values))", "($o($n))",
		},
	},
	"s": {
		[]string{"$S", "$S", "$text"},
		[]string{
			"($s .. $s)", "($s .. finite($n) .. $s)", "(finite($n) .. $digit)", "(($s .. $s) .. $s)", "(($b) and $s or $s)", "(say($s))", "type($a)",
			"tostring(finite($n))", "($s):sub($small, $small)", "($s):sub($small)", "($s):upper()", "string.lower($s)", "($s):reverse()",
			"($s):rep($small):sub(1, 40)", "($o .. $s)", "($digit .. $S .. $o)", "tostring($o)", "table.concat({$s, $digit, $s}, $s)",
		},
	},
	"b": {
		[]string{"$A", "$A", "true", "false", "nil", "$N $order $N", "$M.$name", "not $A"},
		[]string{
			"$n $order $n", "$s $order $s", "$a $equal $a", "$n $equal $n", "$o $order $o", "$o $equal $o", "not ($b)", "$a",
			"$b $logic $b", "$b $logic $b", "($b) $logic ($b)", "not ($b $logic $b)", "$b $logic ($b $logic $b)",
		},
	},
	"a": {
		[]string{"$A", "$A", "$A", "nil", "true", "false", "$N", "$digit", "$text", "$M.$name", "$M[$key]", "($dots)"},
		[]string{
			"$n", "$s", "($b)", "($b)", "($a $logic $a)", "($a $logic $a $logic $a)", "(not $a)", "$m", "$l", "$o", "($m)[$key]", "($m).$name",
			"$o[$key]", "$o.$name", "($many)", "(id($values))", "rawget($M, $key)", "function() end",
		},
	},
	"l": {
		[]string{"$L", "$L", "{}", "{3, 1, 2}"},
		[]string{"{$n}", "{$n, $n; $n,}", "{$n, unpack($L, 2)}", "{$n, $n, $name = $many}", "{($s):byte(1, 4)}", "{[1] = $n, [2] = $n}", "{[2] = $n, $n}"},
	},
	"m": {
		[]string{"$M", "$M", "{}"},
		[]string{"{$field}", "{$field, $field}", "{$field; $field, $field,}", "{$values}", "{$field, $field, $field, $field}", "id{$field}"},
	},
	"o": {
		[]string{"$O", "$O", "new($digit)"},
		[]string{"new($n)", "($o $arithmetic $o)", "($n $arithmetic $o)", "($o $arithmetic $numberText)", "($numberText $arithmetic $o)", "($o ^ $digit)", "(-$o)"},
	},
}

var assignments = []string{
	"$N = $n", "$A = $a", "$A = $b", "$A = $a $logic $a", "$A = $many", "$A = ($many)", "$S = ($s):sub(1, 60)", "$S = $digit .. '$name'",
	"$L = $l", "$M = $m", "$O = $o", "$target = $a", "$target = $b", "$target = nil", "$target = $values",
	"$target, $target = $values", "$target, $N, $target = $a, $n, $values", "$N, $N = $N, $N", "$A, $A, $A = $values",
	"$M[finite($N)], $N, $M = $a, $n, $m", "$M, $M.$name = $m, $a", "$N, $M[$key] = $f($n, $values)",
	"local $N = $n", "local $A = $b", "local $A", "local $A, $A, $A = $values", "local $A = $values", "local $N, $S = $n, $text", "local $M, $L, $O = $m, $l, $o",
	"say($values)", "say($b, $s, $n)", "$f($n, $values);", "$O:plus($n)", "say'text' say{$field} --[[ a comment ]]", "--[==[ a ]] comment ]==] say($a)",
	"do local l = $L l[#l + 1] = $N end", "do local l = $L l[#l] = nil end",
	"keep(function() $N = $N + 1 return $N, $A, $S end)", "keep(function() $A = $N return $A, $N end)",
	// An operand that is a local is read after the operands that follow it.
	"do local t, k = {}, 1 local function bump() k = k + 1 return k end t[k] = bump() t[k], t[bump()] = k % bump(), k + bump() say(t, k .. bump()) end",
	"do local t = {1} local function swap() t = {2} return 1 end say(t[swap()]) t = {3} t[swap()] = 4 say(t) end",
	"do local id = function(...) return 'outer', id(...) end say(id($values)) end",
	"do local function count(n) if n > 0 then return count(n - 1), n end end say(count($digit)) end",
	"do local function last(a, p) local q = $digit p = (id(p)) p = #{p} p = p .. q p = p % 7 return a, p, q end say(last($values)) end",
}

var definitions = []string{
	"function NAME($N, $A) $body end", "local function NAME($N) $body end", "NAME = function($N, ...) $varargBody end",
	"local function NAME($N, $A, ...) $varargBody end", "local NAME = function(...) $varargBody end",
	"do local t = {u = {}} function t.u:m($N, ...) say(self == t.u) $varargBody end function t.u.g($N) $body end say(t.u:m($digit, $A), t.u.g(2)) end",
}

var exits = []string{
	"do break end", "if $b then break end", "if $b then $block else break end",
	"if $b then local $N = $n keep(function() n1, n2, n3 = n2 + 1, n3, n1 return n1, n2, n3 end) break end",
	"do local $A = $digit keep(function() return a1, a2, a3 end) if $b then break end end",
}

var controls = []string{
	"$definition", "$definition", "$definition", "do $block end", "try(function() $body end)", "keep(function(...) $varargBody end)",
	"if $b then $block end", "if $b then $block else $block end", "if $b then $block elseif $b then $block elseif $b then $block else $block end",
	"if ($b) and $N == $digit then return $results end",
	"for $N = 1, $digit / 2 do $loop end", "for $N = $digit, 2, -1.5 do $loop end", "for $N = '1', ' 2 ', '0x1' do $loop end",
	"for $N = whole($n) % 3, #$L % 3, say(1) do $loop end",
	"do local c = 0 while c < 2 and ($b) do c = c + 1 $loop end end", "do local c = 0 while ($b) and c < 2 do c = c + 1 $loop end end",
	"do local c = 0 while true do if c == 2 then break end c = c + 1 $loop end end", "while $b do $loop break end",
	"do local c = 0 while true do $loop c = c + 1 if c == 2 then break end end end",
	"do local c = 0 repeat $loop c = c + 1 local done = c > 1 until done or $b end",
	"do local c = 0 repeat c = c + 1 local $N = c keep(function() return n1, n2, n3 end) $loop until c > 1 end",
	"for $N, $A in ipairs{$a, $a} do $loop end", "for $N, $N in pairs{$n, $n} do $loop end", "for $A, $N in next, {$name = $n} do $loop end",
	"for $N in upto(2) do $loop end", "for $N, $A, $A, $A in id(upto)(2) do $loop end", "for $N in step, 2, 0 do $loop end",
	"for $N, $A in (id(step)), 3, 1 do $loop end", "for $S in ($text .. ''):sub(1, 2):gmatch('.') do $loop end",
	"for $N in setmetatable({}, {__call = function(_, limit, i) return step(limit, i) end}), 2, 0 do $loop end",
}

var libraryCalls = []string{
	"say(string.find($s, $pattern, $small))", "say(($text):find($pattern))", "say(($text):match($pattern))", "say(string.match($s, $pattern, $small))",
	"try(string.gsub, $text, $pattern, $replacement)", "try(string.gsub, $s, $pattern, $replacement, $small)",
	"for a, b in ($text):gmatch($pattern) do say(a, b) end", "say(($s):find($s, $small, true))", "say(string.gfind($text, $pattern)())",
	"say(string.format('$spec$floatVerb|%%|$spec$floatVerb', $float, $float))", "say(('$spec$integerVerb $spec$integerVerb'):format($integer, $integer))",
	"say(string.format('<$spec$_s> %q %$width$_c', $s, $s, 64 + $digit))", "say(string.format('%s %q', finite($n), $text .. '\\0'))",
	"say(($s):byte($small, $small))", "say(($s):byte($small), string.char(65, 0, $digit), string.len(finite($n)))",
	"say(tonumber($oddText), tonumber($a))", "say(tonumber($oddText, 16), tonumber($oddText, 8), tonumber($oddText, 36), tonumber($digit, 2))",
	"table.insert($L, $n)", "do local l, n = $L, $n table.insert(l, math.min(#l + 1, $digit), n) end", "say(table.remove($L))", "say(table.remove($L, $small))",
	"do local t = {1, 2, 3} table.insert(t, $small, $digit) say(t) end",
	"do local t = {whole($n), $digit, whole($n), 2} table.sort(t) say(t) table.sort(t, function(a, b) return a > b end) say(t) end",
	"do local t = {$s, $s, $s} table.sort(t) say(table.concat(t, '|', 2), table.getn(t)) end",
	"say(unpack($l, $small, $digit))", "say(table.maxn($M), select(-1, $a, $values))", "say(rawset($M, $key, $a), rawequal($a, $a))",
	"say(#{$a, $a, $a, $a, $a})", "say(unpack{$a, $a, $a})", "say(hasBorder($M))", "say(#{$long id($N, $N)})", "say({$long $field, $field})",
	"do local t = {} for i = 1, 9 do t[i * $digit % 11] = i t[i * $digit % 7] = nil end say(t, hasBorder(t)) end",
	"do local t = {} for i = $digit, 1, -1 do t[i] = i end t[100000 + $digit] = 1 say(#t, t) end",
	"do local t, n = $m, 0 for k in next, t do for _ in pairs(t) do n = n + 1 end t[k] = nil end say(n, next(t)) end",
	"say(table.foreachi({$n, $n}, say), table.foreach({$name = $n}, id))",
	"say(math.modf($n))", "say(math.frexp(finite($n)))", "say(math.ldexp($n, $small), math.mod($n, $digit), math.pow(whole($n), $digit), math.huge, math.pi)",
	"say(math.deg($n), math.rad($n), math.log10(10 ^ ($digit * 3)))",
	"say(near(math.sin($digit)), near(math.cos($digit)), near(math.tan($digit)), near(math.atan2($small, $digit)), near(math.exp($digit)), near(math.log($digit)))",
	"say(near(math.asin(1 / $digit)), near(math.acos(1 / $digit)), near(math.atan($small)), near(math.sinh($digit)), near(math.cosh($digit)), near(math.tanh($digit)))",
	"do math.randomseed(7) local a, b = math.random(), math.random(9) math.randomseed(7) say(a == math.random(), b == math.random(9), math.random(4, 4)) end",
	"do local base = $m local t = setmetatable({}, {__index = setmetatable({}, {__index = base}), __newindex = base}) t[$key] = $a t.$name = $a say(t[$key], t.$name, t, base) end",
	"do local t = setmetatable({1}, {__len = id, __metatable = $a}) say(#t, (pcall(setmetatable, t, nil)), type(getmetatable(t))) end",
	"do local mt = {__lt = function(a, b) say('lt') return a[1] < b[1] and 1 end} say(setmetatable({$digit}, mt) $order setmetatable({$digit}, mt)) end",
}

// failures are statements that may raise an error, and catch it.
var failures = []string{
	"try(function() return $oddValue $arithmetic id($oddValue) end)", "try(function() return $oddText + 1 end)", "try(function() return -id($oddValue) end)",
	"try(function() return id($oddValue) .. id($oddValue) end)", "try(function() return $oddValue $order $oddValue end)", "try(function() return #id($oddValue) end)",
	"try(function() return ($oddValue).$name, ($oddValue)[$key] end)", "try(function() ($oddValue).$name = 1 end)", "try(function() id($oddValue)[$key] = 1 end)",
	"try(function() return ($oddValue)(1) end)", "try(function() $M[nil] = 1 end)", "try(function() return {[id(0) / 0] = 1} end)",
	"try(function() for i = 1, $oddValue do say(i) break end end)", "try(function() for i = $oddValue, 1 do say(i) break end end)",
	"try(function() error($A) end)", "try(function() error($text, $digit - 1) end)", "try(error, $a)", "try(function() error($digit) end)",
	"try(function() fail('level', $digit - 1) end)", "try(function() return fail('tail', $digit - 1) end)", "try(function() error('at: 0x1f') end)",
	"try(function() strict[$key] = 1 end)", "try(function() local v = strict[$key] end)", "try(function() local v = strict.$name end)",
	"try(function() local v = strict % 2 end)", "try(function() local v = '1' + strict end)", "try(function() local v = 'a' .. strict end)",
	"try(function() $N = $N + 1 keep(function() return $N end) error({$digit}) end)",
	"try(function() assert($A, $text) end)", "try(assert, $A)", "say(xpcall(function() error($A, 0) end, say))", "say(xpcall(three, id))",
	"try(string.find, $text, $badPattern)", "try(string.format, '%$width$_y', 1)", "try(string.format, '%d', $oddValue)", "try(string.char, $small * 50)",
	"try(string.rep, 'ab', $oddValue)", "try(math.floor, $oddValue)", "try(table.concat, {1, $oddValue})", "try(select, $small, 1, 2)", "try(ipairs, $digit)",
	"try(setmetatable, {}, $oddValue)", "try(table.insert, {})", "try(table.sort, {1, 'a'})", "try(math.random, 0)", "try(tonumber, '1', 99)",
	"say($a, $a)", "say($n, $s)", "say($b)", "$report", "$report",
}
