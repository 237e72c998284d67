/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: what kind of instruction the decoder has found
 */

static bool phi_uses_vector_unit(const X86DecodedInsn *decode)
{
    for (size_t i = 0; i < ARRAY_SIZE(decode->op); i++) {
        if (decode->op[i].unit == X86_OP_SSE ||
            decode->op[i].unit == X86_OP_MMX) {
            return true;
        }
    }
    return false;
}

static bool phi_moves_memory(const X86DecodedInsn *decode)
{
    static const X86GenFunc moves[] = {
        gen_MOVDQ, gen_MOVQ, gen_MOVD_from, gen_MOVD_to, gen_VMOVDDUP,
        gen_VMOVSS_ld, gen_VMOVSS_st, gen_VMOVSD_ld,
        gen_VMOVLPx_ld, gen_VMOVLPx_st, gen_VMOVHPx_ld, gen_VMOVHPx_st,
    };

    for (size_t i = 0; i < ARRAY_SIZE(moves); i++) {
        if (decode->e.gen == moves[i]) {
            return decode->op[0].has_ea || decode->op[1].has_ea ||
                   decode->op[2].has_ea;
        }
    }
    return false;
}

/* MOVNTPS and MOVNTPD, MOVNTDQ, and MOVNTI, by the last byte of the opcode. */
static bool phi_is_streaming_store(const X86DecodedInsn *decode)
{
    if (decode->e.gen == gen_MOVDQ) {
        return decode->b == 0x2b || decode->b == 0xe7;
    }
    return decode->e.gen == gen_MOV && decode->b == 0xc3;
}

static bool phi_is_scalar(const DisasContext *s, const X86OpEntry *entry)
{
    if (entry->vex_special == X86_VEX_REPScalar) {
        return s->prefix & (PREFIX_REPZ | PREFIX_REPNZ);
    }
    /* Exception class 3 is that of scalar arithmetic. */
    return entry->vex_class == 3 || entry->gen == gen_VCOMI ||
           entry->gen == gen_VUCOMI;
}

static PhiSignal phi_classify(const DisasContext *s,
                              const X86DecodedInsn *decode)
{
    static const struct {
        X86GenFunc gen;
        PhiSignal kind;
    } kinds[] = {
        { gen_DIV, PHI_DIVIDE },            { gen_IDIV, PHI_DIVIDE },
        { gen_VDIV, PHI_VECTOR_DIVIDE },    { gen_VSQRT, PHI_VECTOR_DIVIDE },
        { gen_CPUID, PHI_MICROCODE },       { gen_RDTSC, PHI_MICROCODE },
        { gen_Jcc, PHI_JCC_TAKEN },         { gen_JCXZ, PHI_JCC_TAKEN },
        { gen_LOOP, PHI_JCC_TAKEN },        { gen_LOOPE, PHI_JCC_TAKEN },
        { gen_LOOPNE, PHI_JCC_TAKEN },
        { gen_JMP, PHI_JUMP },              { gen_JMP_m, PHI_INDIRECT_JUMP },
        { gen_CALL, PHI_CALL },             { gen_CALL_m, PHI_INDIRECT_CALL },
        { gen_RET, PHI_RETURN },
        { gen_CALLF, PHI_FAR_BRANCH },      { gen_CALLF_m, PHI_FAR_BRANCH },
        { gen_JMPF, PHI_FAR_BRANCH },       { gen_JMPF_m, PHI_FAR_BRANCH },
        { gen_RETF, PHI_FAR_BRANCH },       { gen_IRET, PHI_FAR_BRANCH },
        { gen_INT, PHI_FAR_BRANCH },        { gen_INT3, PHI_FAR_BRANCH },
        { gen_SYSCALL, PHI_FAR_BRANCH },    { gen_SYSRET, PHI_FAR_BRANCH },
        { gen_SYSENTER, PHI_FAR_BRANCH },   { gen_SYSEXIT, PHI_FAR_BRANCH },
    };

    for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
        if (decode->e.gen == kinds[i].gen) {
            return kinds[i].kind;
        }
    }
    if (!phi_uses_vector_unit(decode)) {
        return PHI_INSTRUCTION;
    }
    if (phi_moves_memory(decode)) {
        return PHI_VECTOR_MOVE;
    }
    return phi_is_scalar(s, &decode->e) ? PHI_VECTOR_SCALAR : PHI_VECTOR_PACKED;
}

/* These end in a helper that does not return, so they count beforehand. */
static bool phi_never_returns(X86GenFunc gen)
{
    return gen == gen_PAUSE || gen == gen_HLT || gen == gen_INT ||
           gen == gen_INT3;
}

static void gen_phi_rdpmc(DisasContext *s, X86DecodedInsn *decode)
{
    gen_update_cc_op(s);
    gen_update_eip_cur(s);
    gen_helper_phi_rdpmc(tcg_env);
}

static void gen_phi_clflush(DisasContext *s, X86DecodedInsn *decode)
{
    gen_helper_phi_clflush(tcg_env, s->A0, tcg_constant_i32(s->mem_index));
}

/* For an instruction that has passed its privilege checks. */
static void gen_phi_decoded(CPUX86State *env, DisasContext *s,
                            X86DecodedInsn *decode)
{
    if (decode->e.gen == gen_RDPMC && env->phi.thread) {
        decode->e.gen = gen_phi_rdpmc;
    }
    if (!phi_insn.open) {
        return;
    }
    if (decode->e.cpuid == X86_FEAT_CLFLUSH && phi_watch_memory) {
        decode->e.gen = gen_phi_clflush;
    }
    phi_insn.kind = phi_classify(s, decode);
    phi_access_kind = phi_uses_vector_unit(decode) ? PHI_ACCESS_VECTOR : 0;
    if (phi_is_streaming_store(decode)) {
        phi_access_kind |= PHI_ACCESS_STREAMING;
    }
    phi_insn.backward = (target_long)decode->immediate < 0;
    if (phi_never_returns(decode->e.gen)) {
        gen_phi_retire(s, phi_insn.kind, NULL);
    }
}
