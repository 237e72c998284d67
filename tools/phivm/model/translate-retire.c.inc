/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Xeon Phi PMU model: count instructions and branches as they retire
 *
 * The count comes after everything that can fault. An instruction ends in one
 * of two places: gen_jmp_rel(), once for each way out, or the return from
 * disas_insn().
 */

/* A string instruction leaves its block this often, to meet a deadline. */
#undef REP_MAX
#define REP_MAX 63

/* The instruction that this thread is translating. */
static __thread struct {
    bool open;          /* instrumented, and still being translated */
    bool backward;      /* if it is a conditional branch */
    PhiSignal kind;     /* PHI_INSTRUCTION for a plain one */
} phi_insn;

#define phi_offset(field) offsetof(CPUX86State, phi.field)

static void gen_phi_count(DisasContext *s, PhiSignal signal)
{
    int offset = phi_offset(totals[phi_ring(s->flags)][signal]);
    TCGv_i64 total = tcg_temp_new_i64();

    tcg_gen_ld_i64(total, tcg_env, offset);
    tcg_gen_addi_i64(total, total, 1);
    tcg_gen_st_i64(total, tcg_env, offset);
}

/* @target is NULL for a branch that the LBR does not see. */
static void gen_phi_retire(DisasContext *s, PhiSignal kind, TCGv target)
{
    gen_phi_count(s, PHI_INSTRUCTION);
    if (kind != PHI_INSTRUCTION) {
        gen_phi_count(s, kind);
    }
    if ((s->flags & PHI_TB_PRECISE) && target &&
        kind >= PHI_JCC_TAKEN && kind <= PHI_FAR_BRANCH) {
        gen_helper_phi_branch(tcg_env, target, tcg_constant_i32(kind));
    }
}

/* Backward branches are predicted taken, and forward ones not. */
static PhiSignal phi_jcc_outcome(bool taken)
{
    bool backward = phi_insn.backward;

    if (taken) {
        return backward ? PHI_JCC_TAKEN : PHI_JCC_TAKEN_MISSED;
    }
    return backward ? PHI_JCC_NOT_TAKEN_MISSED : PHI_JCC_NOT_TAKEN;
}

/* Exit 0 is a branch that is taken, or a string instruction's repetition. */
static void gen_phi_jump(DisasContext *s, int diff, int tb_num)
{
    PhiSignal kind = phi_insn.kind;
    bool taken = tb_num == 0;
    TCGv target = NULL;

    if (!phi_insn.open || (kind == PHI_INSTRUCTION && taken)) {
        return;
    }
    if (kind == PHI_JCC_TAKEN) {
        kind = phi_jcc_outcome(taken);
    }
    if (taken && (s->flags & PHI_TB_PRECISE)) {
        target = tcg_temp_new();
        tcg_gen_addi_tl(target, eip_next_tl(s), diff);
    }
    gen_phi_retire(s, kind, target);
}

static void gen_phi_repetition(DisasContext *s)
{
    if (phi_insn.open) {
        gen_phi_count(s, PHI_REPETITION);
    }
}

static void gen_phi_insn_start(DisasContext *s)
{
    phi_insn.open = s->flags & PHI_TB_RETIRE;
    phi_insn.kind = PHI_INSTRUCTION;
    phi_access_kind = 0;
    if (s->flags & PHI_TB_PRECISE) {
        tcg_gen_st_tl(eip_cur_tl(s), tcg_env, phi_offset(ip));
    }
}

static void gen_phi_insn_end(DisasContext *s)
{
    if (phi_insn.open && s->base.is_jmp != DISAS_NORETURN) {
        gen_phi_retire(s, phi_insn.kind, cpu_eip);
    }
}

static void gen_phi_check_deadline(int ring)
{
    TCGLabel *not_yet = gen_new_label();
    TCGv_i64 steps = tcg_temp_new_i64();
    TCGv_i64 other = tcg_temp_new_i64();

    tcg_gen_ld_i64(steps, tcg_env, phi_offset(totals[ring][PHI_INSTRUCTION]));
    tcg_gen_ld_i64(other, tcg_env, phi_offset(totals[ring][PHI_REPETITION]));
    tcg_gen_add_i64(steps, steps, other);
    tcg_gen_ld_i64(other, tcg_env, phi_offset(deadline[ring]));
    tcg_gen_brcond_i64(TCG_COND_LTU, steps, other, not_yet);
    gen_helper_phi_deadline(tcg_env);
    gen_set_label(not_yet);
}

/* The code caches see the line on which a block starts. */
static void gen_phi_fetch(DisasContext *s)
{
    TCGLabel *same_line = gen_new_label();
    TCGv line = tcg_temp_new();
    TCGv previous = tcg_temp_new();

    tcg_gen_shri_tl(line, eip_cur_tl(s), PHI_LINE_BITS);
    tcg_gen_ld_tl(previous, tcg_env, phi_offset(fetched_line));
    tcg_gen_brcond_tl(TCG_COND_EQ, line, previous, same_line);
    gen_helper_phi_fetch(tcg_env, line);
    gen_set_label(same_line);
}

static void gen_phi_tb_start(DisasContextBase *db)
{
    DisasContext *s = container_of(db, DisasContext, base);

    phi_watch_memory = s->flags & PHI_TB_MEMORY;
    if (s->flags & PHI_TB_PRECISE) {
        /* The last instruction may have run in the other ring. */
        db->max_insns = 1;
        gen_helper_phi_deadline(tcg_env);
    } else if (s->flags & PHI_TB_RETIRE) {
        gen_phi_check_deadline(phi_ring(s->flags));
    }
    if (phi_watch_memory) {
        gen_phi_fetch(s);
    }
}

/* The jump that links a full block to the next one is not an instruction. */
static void gen_phi_tb_stop(void)
{
    phi_insn.open = false;
}
