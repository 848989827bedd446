//! Vowpal Wabbit's flags that are no options of ours. `tests/conformance/flags.py` checks them against its `--help`.

use crate::util::error::{ConfigError, excerpt};

/// The switches that change no result.
const IDLE_SWITCHES: &str = "compressed dont_output_best_constant no_daemon normalize save_resume sparse_weights \
    strict_parse";
/// The same of those that take a value.
const IDLE_OPTIONS: &str =
    "cb_to_cbadf driver_output example_queue_limit limit_output log_level log_output ring_size";

/// Flags that are not built, and what to use in their place.
struct Unbuilt {
    advice: &'static str,
    /// With spaces between them.
    flags: &'static str,
}

const UNBUILT: [Unbuilt; 18] = [
    Unbuilt {
        advice: "use --net in a bandit, or `leveret net train`",
        flags: "nn inpass multitask dropout meanfield autolink stage_poly sched_exponent batch_sz batch_sz_no_doubling \
            ksvm reprocess pool_greedy para_active pool_size subsample kernel degree boosting gamma alg",
    },
    Unbuilt {
        advice: "cross the namespaces with -q, or use --auto",
        flags: "lrq lrqdropout lrqfa rank new_mf experimental_full_name_interactions",
    },
    Unbuilt {
        advice: "offer some values as actions to --auto, which bends with their numbers",
        flags: "cats cats_pdf cats_tree tree_bandwidth bandwidth min_value max_value cb_discrete cb_explore_pdf get_pmf \
            sample_pdf pmf_to_pdf cbzo policy radius cbify_reg loss_option loss_report loss_01_ratio",
    },
    Unbuilt {
        advice: "use --auto, which explores and finds its crosses by itself",
        flags: "automl default_lease priority_type priority_challengers verbose_metrics csv_trace interaction_type \
            oracle_type debug_reversed_learn automl_significance_level fixed_significance_level reward_as_cost tol_x \
            opt_func epsilon_decay model_count min_scope epsilon_decay_significance_level epsilon_decay_audit \
            constant_epsilon bonferroni_denominator min_champ_examples initial_epsilon shift_model_bounds \
            challenger_epsilon rnd rnd_alpha rnd_invlambda synthcover synthcoverpsi synthcoversize graph_feedback \
            large_action_space max_actions spanner_c thread_pool_size block_size las_hint_explicit_simd two_pass_svd \
            action_cache_slack cb_dro cb_dro_alpha cb_dro_tau cb_dro_wmax baseline lr_multiplier global_only \
            check_enabled experimental_igl ot marginal initial_denominator initial_numerator compete \
            update_before_learn unweighted_marginals decay",
    },
    Unbuilt {
        advice: "use `leveret eval`",
        flags: "explore_eval multiplier target_rate multiworld_test learn exclude_eval baseline_challenger_cb \
            cb_c_alpha cb_c_tau",
    },
    Unbuilt {
        advice: "use --oaa for classes, or --cb_adf for costs",
        flags: "csoaa cs_absolute_loss csoaa_ldf csoaa_rank ldf_override wap_ldf cbify_cs cbify_ldf oaa_subsample ect \
            error log_multi no_progress swap_resistance recall_tree max_candidates bern_hyper max_depth node_only \
            randomized_routing memory_tree max_number_of_labels leaf_example_multiplier dream_repeats top_K \
            learn_at_leaf oas dream_at_update online emt emt_tree emt_leaf emt_scorer emt_initial emt_router",
    },
    Unbuilt {
        advice: "train a --binary model for each label",
        flags: "multilabel_oaa plt kary_tree threshold top_k plt_force_load_legacy_model",
    },
    Unbuilt {
        advice: "use the default update rule, --ftrl, --coin or --bfgs",
        flags: "adax pistol freegrad restart project fepsilon flipschitz_const OjaNewton sketch_size epoch_size alpha \
            alpha_inverse learning_rate_cnt random_init svrg stage_size conjugate_gradient hessian_on",
    },
    Unbuilt {
        advice: "use --l1 or --l2",
        flags: "sparse_l2 l1_state l2_state no_bias_regularization input_feature_regularizer feature_mask \
            output_feature_regularizer_binary output_feature_regularizer_text",
    },
    Unbuilt {
        advice: "use --initial_weight",
        flags: "random_weights normal_weights truncated_normal_weights",
    },
    Unbuilt {
        advice: "use --passes",
        flags: "replay_b replay_b_count replay_c replay_c_count replay_m replay_m_count",
    },
    Unbuilt {
        advice: "use --readable_model, --invert_hash or `leveret inspect`",
        flags: "audit_regressor hexfloat_weights dump_json_weights_experimental extra_metrics dry_run \
            dump_json_weights_include_feature_names_experimental dump_json_weights_include_extra_online_state_experimental",
    },
    Unbuilt { advice: "send the text to the daemon's port, as with nc", flags: "sendto" },
    Unbuilt {
        advice: "make that change in the data",
        flags: "spelling dictionary dictionary_path csv_ns_value feature_limit sort_features classweight examples \
            initial_pass_length ignore_features_dsjson_experimental flatbuffer",
    },
    Unbuilt {
        advice: "use --cbify with --loss0 and --loss1, and -i for a warm start",
        flags: "flip_loss_sign warm_cb warm_cb_cs warm_start interaction warm_start_update interaction_update \
            corrupt_type_warm_start corrupt_prob_warm_start choices_lambda lambda_scheme overwrite_label sim_bandit",
    },
    Unbuilt { advice: "use `leveret convert`, or -p", flags: "noop print top" },
    Unbuilt { advice: "leave it out", flags: "no_predict per_model_save_load ccb_no_slot_index" },
    Unbuilt {
        advice: "nothing takes its place",
        flags: "active simulation direct active_cover beta_scale oracular cs_active domination range_c max_labels \
            min_labels cost_max cost_min csa_debug bootstrap bs_type confidence confidence_after_training lda lda_alpha \
            lda_rho lda_D lda_epsilon math-mode metrics search search_task search_metatask search_interpolation search_rollout \
            search_rollin search_passes_per_policy search_beta search_alpha search_total_nb_policies \
            search_trained_nb_policies search_allowed_transitions search_subsample_time search_neighbor_features \
            search_rollout_num_steps search_history_length search_no_caching search_xv search_perturb_oracle \
            search_linear_ordering search_active_verify search_save_every_k_runs",
    },
];

impl ConfigError {
    /// The error for a word that is no flag of ours.
    #[doc(hidden)]
    pub fn unknown(word: &str) -> Self {
        // A page's download does without the list.
        let name = long_name(word).filter(|_| !cfg!(target_family = "wasm"));
        let flag = excerpt(word.as_bytes());
        match name.and_then(|name| UNBUILT.iter().find(|unbuilt| lists(unbuilt.flags, name))) {
            Some(Unbuilt { advice, .. }) => Self::NotBuilt { flag, advice },
            None => Self::Unknown(flag),
        }
    }
}

/// The number of `words`, from the first, that are one flag which changes no result. Beside a bandit whose actions have
/// features, that is also true of the flags that Vowpal Wabbit itself adds to it.
pub(super) fn count_idle_words(words: &[&str], is_multiline: bool) -> usize {
    match words {
        ["--csoaa_ldf", "multiline" | "m", ..] if is_multiline => 2,
        ["--csoaa_ldf=multiline" | "--csoaa_ldf=m" | "--csoaa_rank", ..] if is_multiline => 1,
        [word, rest @ ..] => match long_name(word) {
            Some(name) if lists(IDLE_SWITCHES, name) => 1,
            Some(name) if lists(IDLE_OPTIONS, name) => {
                1 + usize::from(!word.contains('=') && !rest.is_empty())
            }
            _ => 0,
        },
        [] => 0,
    }
}

/// The name in `--name` or `--name=value`.
fn long_name(word: &str) -> Option<&str> {
    word.strip_prefix("--")?.split('=').next()
}

fn lists(flags: &str, name: &str) -> bool {
    flags.split(' ').any(|flag| flag == name)
}
