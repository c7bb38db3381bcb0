# Each item: `draw` (a figure) or `table` names its function, `from` its inputs and `with` its options.
# The papers' pictures and table bodies were not at hand, so each item follows its published caption.

Fersini 2014:
  fersini2014-fig1:
    title: "Figure 1. Volcano plot"
    draw: fersini_figures:volcano
    from: [volcano]
    caption: >-
      The Scherf clones. The paper names no test, so this is a t test of each clone's mean log ratio against 0.
      By the paper's rule the cut-off is the largest mean that is not significant; compare that with the paper's 0.86,
      which every network here uses.
  fersini2014-fig2:
    title: "Figure 2. The fitted network"
    draw: fersini_figures:network
    from: [whole scherf]
    caption: >-
      Consensus d-g and information gain on all 60 Scherf lines. Ten genes (clone ids where no symbol is known) point to
      the cluster, and the cluster to every drug. The bars are the fitted tables of drugs that set the first clusters apart.
  fersini2014-fig3:
    title: "Figure 3. Correlation indices, Scherf"
    draw: fersini_figures:correlations
    from: [scherf]
    with: {features: genes}
    caption: &correlations >-
      Means over the leave-one-out folds. Up and right is better. Each series starts at its large marker. A ringed point is
      beaten in both spaces by no other: see which methods the rings belong to.
  fersini2014-fig4:
    title: "Figure 4. Correlation indices, Liu"
    draw: fersini_figures:correlations
    from: [liu]
    with: {features: miRNAs}
    caption: *correlations
  fersini2014-fig5:
    title: "Figure 5. Accuracy on Scherf, information gain"
    draw: fersini_figures:accuracies
    from: [scherf]
    with: {selection: ig}
    caption: &accuracies >-
      Leave-one-out accuracy of the network for every clustering and setting, with 95% intervals. What counts is the height
      above the dashed majority class. On the right, mu and alpha are chosen by the correlation indices of the training fold.
  fersini2014-fig6:
    title: "Figure 6. Accuracy on Scherf, CFS"
    draw: fersini_figures:accuracies
    from: [scherf]
    with: {selection: cfs}
    caption: *accuracies
  fersini2014-fig7:
    title: "Figure 7. Accuracy on Liu, information gain"
    draw: fersini_figures:accuracies
    from: [liu]
    with: {selection: ig}
    caption: *accuracies
  fersini2014-fig8:
    title: "Figure 8. Accuracy on Liu, CFS"
    draw: fersini_figures:accuracies
    from: [liu]
    with: {selection: cfs}
    caption: *accuracies
  fersini2014-fig9:
    title: "Figure 9. Intervals of accuracy"
    draw: fersini_figures:intervals
    from: [scherf, liu]
    caption: >-
      The networks (information gain) beside the per-drug classifiers, with 95% intervals. The paper says that the consensus
      interval overlaps no other. The lower panels are paired by cell line, and show who really beats the majority class.
  fersini2014-table1:
    title: "Table 1. Intervals of the correlation indices, Scherf"
    table: fersini_tables:cluster_intervals
    from: [scherf]
    caption: >-
      The paper's t intervals over folds. The folds share 58 of 59 lines, so these show stability and not sampling error.
      "clusters" is the mean number that are not empty. A gap of 0 means proven optimal in every fold.
  fersini2014-table2:
    title: "Table 2. Intervals of accuracy, Scherf"
    table: fersini_tables:accuracy_intervals
    from: [scherf]
    caption: Accuracy under each gene selection and its gain over the majority class, with 95% intervals, beside the Pareto points.
  fersini2014-table3:
    title: "Table 3. Voted genes, information gain"
    table: fersini_tables:voted_genes
    from: [scherf]
    with: {dataset: scherf, selections: [ig]}
    caption: &voted >-
      The genes that most of the 60 folds chose under consensus d-g at the paper's mu of 1.6, or at the end of the sweep if that
      comes first. Rows without a rank are the others that the paper names. Only 144 of the 1,375 clones have a symbol.
      The paper's columns on function were its authors' reading, and are left out.
  fersini2014-table4:
    title: "Table 4. Voted genes, CFS"
    table: fersini_tables:voted_genes
    from: [scherf]
    with: {dataset: scherf, selections: [cfs]}
    caption: *voted
  fersini2014-table5:
    title: "Table 5. Voted miRNAs"
    table: fersini_tables:voted_genes
    from: [liu]
    with: {dataset: liu, selections: [ig, cfs]}
    caption: >-
      The miRNAs that most of the 60 folds chose under consensus d-g, at each fold's chosen mu. Rows without a rank are the others
      that the paper names. The paper's columns on targets and pathways were its authors' reading, and are left out.
  fersini2014-table6:
    title: "Table 6. Seconds for each phase, Scherf"
    table: fersini_tables:times
    from: [scherf]
    caption: &phases >-
      Median seconds for one fold on one core of this run's machine. Clustering covers the whole sweep over mu or alpha, given the
      distances. The other phases are for one network.
  fersini2014-table7:
    title: "Table 7. Seconds for each phase, Liu"
    table: fersini_tables:times
    from: [liu]
    caption: *phases

Haider 2015:
  haider2015-fig1:
    title: "Figure 1. Pareto frontier, left child"
    draw: haider_figures:frontier
    from: [one_draw]
    with: {child: left}
    caption: &frontier >-
      The first split of the first tree of the synthetic example. Each line through the frontier gives an alpha of -1 / slope.
      The paper expects one slope steeper than 1 and one shallower.
  haider2015-fig2:
    title: "Figure 2. Pareto frontier, right child"
    draw: haider_figures:frontier
    from: [one_draw]
    with: {child: right}
    caption: *frontier
  haider2015-fig3:
    title: "Figure 3. Alpha across the trees"
    draw: haider_figures:alphas
    from: [one_draw]
    caption: >-
      The alphas from both children of each tree's first split. The Pareto rule tries the two dashed means. The scatter shows how
      little one tree says about alpha.
  haider2015-fig4:
    title: "Figure 4. A copula tree and a covariance tree"
    draw: haider_figures:trees
    from: [one_draw]
    caption: >-
      The first tree of each forest, on the same bootstrap sample of the synthetic example, at alpha 1. A number is the feature
      of a split, and an empty circle a leaf. Only features 1 to 4 bear on the responses.
  haider2015-fig5:
    title: "Figure 5. Node distributions after a CMRF split"
    draw: haider_figures:node_cdfs
    from: [one_draw]
    with: {method: cmrf}
    caption: &cdfs >-
      The first split of that forest's tree in Figure 4. Above: the joint CDF of the two responses. Below: the copula, which is what
      CMRF tries to keep. The paper finds both children like (a) under CMRF, and one unlike it under VMRF.
  haider2015-fig6:
    title: "Figure 6. Node distributions after a VMRF split"
    draw: haider_figures:node_cdfs
    from: [one_draw]
    with: {method: vmrf}
    caption: *cdfs
  haider2015-fig7:
    title: "Figure 7. Predicted against measured, GDSC"
    draw: haider_figures:scatter
    from: [gdsc]
    with: {drug_set: egfr, measure: AUC}
    caption: &scatter >-
      Held-out predictions from 5 folds. On the dashed line a prediction is exact. Compare the three forests within a row,
      and see how far all of them shrink towards the mean.
  haider2015-fig8:
    title: "Figure 8. Predicted against measured, CCLE"
    draw: haider_figures:scatter
    from: [ccle]
    with: {drug_set: met, measure: activity area}
    caption: *scatter
  haider2015-fig9:
    title: "Figure 9. Interactions among CMRF's top 50 genes"
    draw: haider_figures:interactions
    from: [string]
    with: {method: cmrf}
    caption: &string >-
      STRING links (score above 700) among the genes with most splits, on GDSC without RReliefF, for Erlotinib with Lapatinib (EGFR)
      and Saracatinib with NVP-TAE684 (ABL). Unlinked genes are hidden. The expected count and p are from random gene sets matched
      on degree. This is one seed; the table after Figure 10 shows how much that matters.
  haider2015-fig10:
    title: "Figure 10. Interactions among VMRF's top 50 genes"
    draw: haider_figures:interactions
    from: [string]
    with: {method: vmrf}
    caption: *string
  haider2015-string:
    title: Figures 9 and 10 over many seeds
    table: haider_tables:connectivity
    from: [string]
    caption: The same lines and settings, with only the forest's seed changed. "Enriched" means p below 0.05.
  haider2015-table1:
    title: "Table 1. Integral of the difference between copula bounds"
    table: haider_tables:stored
    from: [copula_bounds]
    with: {name: bounds}
    caption: Exactly 1/(d+1) - 1/(d+1)!, and from a million random points. The paper's range of 1/6 to 0.21 is right for 2 to 4 dimensions.
  haider2015-table2:
    title: "Table 2. Variable importance in the synthetic example"
    table: haider_tables:importance
    from: [importances]
    caption: >-
      Splits on each feature as a share of the most used, at alpha 1. "top four" is how often x1 to x4 lead, and "in order" how often
      they do so as x2, x1, x3, x4. The paper gives no leaf size here: 5 is its size for the real data and decides the verdicts.
  haider2015-table3:
    title: "Table 3. Correlation on the GDSC pairs"
    table: haider_tables:scores
    from: [gdsc]
    with: {metrics: [pearson]}
    caption: >-
      5 folds, RReliefF inside each, alpha from the grid, with 95% intervals. Saracatinib is the paper's AZD-0530, Selumetinib its
      AZD6244 and Tanespimycin its 17-AAG. Paired differences are in comparisons.csv.
  haider2015-table4:
    title: "Table 4. MAE and NRMSE on the GDSC pairs"
    table: haider_tables:scores
    from: [gdsc]
    with: {metrics: [mae, nrmse]}
    caption: &errors The same folds. Lower is better; an NRMSE of 1 is no better than the mean.
  haider2015-table5:
    title: "Table 5. Correlation on the CCLE pairs"
    table: haider_tables:scores
    from: [ccle]
    with: {metrics: [pearson]}
    caption: 5 folds on every usable line, RReliefF inside each, alpha from the grid, with 95% intervals. PF2341066 is Crizotinib.
  haider2015-table6:
    title: "Table 6. MAE and NRMSE on the CCLE pairs"
    table: haider_tables:scores
    from: [ccle]
    with: {metrics: [mae, nrmse]}
    caption: *errors

The papers' protocol beside the sound one:
  readings:
    title: How far each of the papers' readings moves the result
    draw: readings_figure:draw
    from: &four [scherf, liu, gdsc, ccle]
    caption: >-
      Each row changes one thing from the sound protocol to a paper's reading; the last changes all that the paper states. Left: the
      change in the paper's own method (the network with information gain; CMRF, over the four pairs). Right: the change in its lead.
      One cut over the whole matrix is our guess at how the published accuracies arose. Bars are paired 95% intervals.
  readings-values:
    title: The numbers behind that figure
    table: readings:shifts
    from: *four
    caption: Every protocol but "sound" is a paper's reading, and none is a default.
  claims-paper-protocol:
    title: The verdicts under the papers' own protocol
    table: claims:judge_papers
    from: &claims [scherf, liu, gdsc, ccle, importances, string]
    with: {protocol: paper}
    caption: >-
      The papers' reading, not ours: here held-out samples help to choose genes and settings, so the intervals are too kind.
  claims-evidence:
    title: Every comparison behind the verdicts
    table: claims:all_evidence
    from: *claims
    caption: Under the sound protocol. A comparison speaks for its claim if its whole interval, at the level shown, is above "needed".

Haider 2015, supplement:
  haider2015-tableA:
    title: "Table A. With and without RReliefF"
    table: haider_tables:scores
    from: [gdsc_selection]
    with: {metrics: [pearson]}
    caption: Correlation on the GDSC pairs over the same 5 folds, with 95% intervals. "All genes" is without RReliefF.
  haider2015-tableB:
    title: "Table B. Four CCLE drugs"
    table: haider_tables:scores
    from: [ccle_sets]
    with: {metrics: [pearson], drug_set: egfr}
    caption: The paper does not name them. These are the four to which it gives the target EGFR.
  haider2015-tableC:
    title: "Table C. Three GDSC drugs"
    table: haider_tables:scores
    from: [gdsc_three]
    with: {metrics: [pearson]}
    caption: The paper does not name them. These are its EGFR pair and Gefitinib, which shares that target.
  haider2015-tableD:
    title: "Table D. Correlation over the 139 drugs of GDSC release 5"
    table: haider_tables:scores
    from: [gdsc_release5]
    with: {metrics: [pearson], shared_only: true}
    caption: &release5 >-
      One model for all the drugs, on ln IC50, since the public copy of that release has no AUC. The 15 drugs shared with CCLE are
      shown; the mean is over all. Above three drugs, CMRF averages its copula term over pairs, which is our extension.
  haider2015-tableE:
    title: "Table E. NRMSE over the 139 drugs of GDSC release 5"
    table: haider_tables:scores
    from: [gdsc_release5]
    with: {metrics: [nrmse], shared_only: true}
    caption: *release5
  haider2015-tableF:
    title: "Table F. Correlation over the 24 CCLE drugs"
    table: haider_tables:scores
    from: [ccle_sets]
    with: {metrics: [pearson], drug_set: all}
    caption: &ccle24 One model for all the drugs, with 95% intervals. Lines that lack some drugs are kept.
  haider2015-tableG:
    title: "Table G. NRMSE over the 24 CCLE drugs"
    table: haider_tables:scores
    from: [ccle_sets]
    with: {metrics: [nrmse], drug_set: all}
    caption: *ccle24
  haider2015-tableH:
    title: "Table H. Alpha with and without noise"
    table: haider_tables:stored
    from: [alpha_robustness]
    with: {name: noise}
    caption: >-
      The Pareto rule on ten draws of the synthetic example: the mean alpha below and above 1, and the one that the inner split chose.
      Noise is a share of each response's SD; the paper does not give its own.
  haider2015-tableI:
    title: "Table I. Alpha on subsets of the samples"
    table: haider_tables:stored
    from: [alpha_robustness]
    with: {name: subsets}
    caption: The Pareto rule on random parts of one draw of 350 samples.
  haider2015-tableJ:
    title: "Table J. Seconds for 5 folds of the GDSC pairs"
    table: haider_tables:times
    from: [gdsc]
    caption: &seconds >-
      On this run's machine, after RReliefF. CMRF includes its search over ten alphas. A job's first fit also loads its compiled code.
  haider2015-tableK:
    title: "Table K. Seconds for the 30-70 split of the GDSC pairs"
    table: haider_tables:times
    from: [gdsc_30_70]
    caption: We read "30-70" as 30% held out. On this run's machine, after RReliefF. CMRF includes its search over ten alphas.
  haider2015-tableL:
    title: "Table L. Seconds for the 30-70 split of all drugs"
    table: haider_tables:times
    from: [gdsc_release5_30_70, ccle_30_70]
    caption: *seconds
