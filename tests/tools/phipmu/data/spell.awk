# SPDX-License-Identifier: GPL-2.0
#
# Writes COUNT random events or groups that perf takes, one a line, for a SEED.
# ALONE is W if perf takes that outside a group. It reads the names that perf lists, one a line.

function below(n) { return int(rand() * n) }
function pick(words,  list) { return list[1 + below(split(words, list, " "))] }
function maybe(percent, text) { return below(100) < percent ? text : "" }
function number(limit,  n) { n = below(limit); return sprintf(pick("%d 0%d 0x%x 0x00%X"), n) }

function letters(choices,  text, list, n) {
	for (n = split(choices, list, " "); n; n--)
		if (!below(5))
			text = below(2) ? text list[n] : list[n] text
	return text
}

# perf 6.1 crashes on two events of one name.
function idle_term() {
	names++
	return pick("name=mine" names " name='a.b:c=1,d" names "' period=1000 config2=5 percore metric-id=m")
}

function term(is_box) {
	if (!below(6))
		return idle_term()
	if (!below(6))
		return pick("config=" number(65536) " config1=" number(512) sprintf(" r%x", below(4096)))
	return pick("event=" number(256) " umask=" number(256) " edge inv=1 edge=0 " \
		    (is_box ? "thresh=" number(256) : "cmask=" number(256) " any offcore_rsp=" number(99999)))
}

function terms(is_box, first,  text, n) {
	text = first
	for (n = below(4) + (first == ""); n; n--)
		text = text == "" ? term(is_box) : \
		       below(2) ? text "," maybe(10, " ") term(is_box) : term(is_box) "," text
	return text
}

function cache_event(  cache, access) {
	cache = pick("L1-dcache l1-d l1d L1-data LLC L2 dTLB d-tlb Data-TLB node " \
		     "L1-icache l1-i l1i L1-instruction iTLB i-tlb Instruction-TLB bpu btb bpc")
	access = cache ~ /^(L1-d|l1-?d|LLC|L2|[dD]|node)/ ? \
		 pick("load loads read store stores write prefetch prefetches speculative-read") : \
		 pick("load loads read")
	if (below(4))
		return cache maybe(80, "-" access) maybe(70, "-" pick("refs Reference ops access misses miss"))
	return cache "-" pick("misses refs") "-" access
}

function core_event(choices,  kind, head, modifiers) {
	modifiers = letters(choices)
	kind = below(8)
	if (kind == 0)
		return "cpu/" terms(0, "") "/" modifiers
	if (kind == 1)
		return "cpu/" terms(0, maybe(30, "event=") core[below(cores)]) "/" modifiers
	if (kind == 2)
		return "cpu/" pick("cpu-cycles instructions branch-misses branch-instructions") "/" modifiers
	head = kind == 3 ? generic[below(generics)] : kind == 4 ? cache_event() : \
	       kind == 5 ? pick(sprintf("r%x r1%08X 4:0x%x 0:%d 1:%d", below(65536), below(99), below(999), below(7), below(9))) : \
	       core[below(cores)]
	if (!below(4))
		return head "/" (kind > 5 ? terms(0, "") : idle_term()) "/" modifiers
	# After a name, a lone e is libpfm4's edge.
	return head (modifiers == "" || (kind > 5 && modifiers == "e") ? "" : ":" modifiers)
}

function box_event(  parts, modifiers) {
	modifiers = maybe(30, pick("D H " ALONE " ukh S"))
	if (!below(3))
		return pick("uncore_ cha") == "cha" ? "cha/" terms(1, "") "/" modifiers : \
		       "uncore_" pick("cha imc imc_dclk edc_eclk edc_uclk imc_uclk") maybe(50, "_1") "/" terms(1, "") "/" modifiers
	if (!below(2))
		return bare[below(bares)] (modifiers == "" ? "" : ":" modifiers)
	split(aliased[below(aliases)], parts, "/")
	if (parts[1] !~ /ubox/)
		parts[2] = terms(1, below(4) ? parts[2] : toupper(parts[2]))
	if (!below(2))
		sub(/_[0-9]+$/, "", parts[1])
	return parts[1] "/" parts[2] "/" modifiers
}

function group(  text, n, modifiers) {
	text = core_event("u k p D")
	for (n = below(3); n; n--)
		text = text "," core_event("u k p I")
	modifiers = letters("u k p D e W S H")
	return maybe(20, "mine") "{" text "}" (modifiers == "" ? "" : ":" modifiers)
}

BEGIN { cores = generics = bares = aliases = 0 }
/^uncore_/ {
	aliased[aliases++] = $0
	split($0, parts, "/")
	if (parts[2] !~ /clockticks/)
		bare[bares++] = parts[2]
	next
}
/^unc_/ { bare[bares++] = $0; next }
/^cpu\// { split($0, parts, "/"); if (parts[2] !~ /-|^instructions/) core[cores++] = parts[2]; next }
/^[a-z0-9_]+\./ { core[cores++] = $0; next }
{ generic[generics++] = $0 }

END {
	srand(SEED)
	while (COUNT--)
		print below(8) == 0 ? group() : below(3) ? core_event("u k pp G H I P S D " ALONE " e") : box_event()
}
