"""What people call each quantity, in the spelling that `names.spelled` reduces a name to.

A quantity's own name needs no entry. An alias of several quantities is settled by the problem.
"""

SYMBOLS = {
    "mean": "mu m xbar Xbar mux mx mubar muhat E(x) E[x] E(X) E[X]",
    "centered": "Xc Xmu Xxbar Xcentered Xcentred",
    "deviations": "s sigma sd std",
    "standardized": "Z Xs Xstd",
    "covariance": "C S Sigma Cx Sx Sigmax Sigmahat cov cov(X)",
    "correlation": "R rho corr corr(X)",
    "autocorrelation": "R Rx Rxx E[xx^T] E(xx^T)",
    "gram": "G M",
    "within_scatter": "Sw SW",
    "within_inverse": "Sw^-1 Sw-1 Swinv invSw inv(Sw) Sr^-1",
    "between_scatter": "Sb SB",
    "fisher_matrix": "F Sw^-1Sb Sw-1Sb SwinvSb invSwSb inv(Sw)Sb Sr^-1Sb",
    "kernel_matrix": "K",
    "centered_kernel": "Kc Ktilde Kbar Khat",
    "characteristic_polynomial": "p charpoly",
    "eigenvalues": "lambda Lambda lamda lam",
    "raw_eigenvectors": "v V xi",
    "eigenvectors": "e E ehat vhat phi Phi",
    "singular_values": "sigma",
    "singular_vectors": "q",
    "variance_ratio": "eta",
    "separability": "J",
    "coefficients": "alpha",
    "projection": "y Y",
    "loadings": "l",
    "reconstruction": "Xhat Xrec",
    "mean_squared_error": "mse MSE",
    "direction": "w wopt",
    "criterion": "J J(w) JF JF(w) Jmax",
    "threshold": "w0 y0 b",
    "new_projection": "y' Y' ynew",
    "new_class": "c",
}

# Symbols that take no number: D1 is no eigenvalue, and P1 is a prior.
WHOLE_SYMBOLS = {"eigenvalues": "D", "eigenvectors": "P Q"}

# Matrices that gather the vectors of a result.
GATHERED = {"projection_matrix": "eigenvectors", "score_matrix": "projection"}

# Symbols that need a class after them.
CLASS_SYMBOLS = {"class_means": "m mu u xbar", "class_scatter": "S Sw"}

# The axes of the other methods. In LDA u is a mean and w has any length.
AXIS_SYMBOLS = "u U w W"

# What else a symbol may stand for. It is tried before a line is called wrong.
SECOND_MEANINGS = {
    "raw_eigenvectors": "u w phi",
    "eigenvectors": "eta",
    "eigenvalues": "l",
    "deviations": "sigma",
    "projection": "Z z",
    "new_projection": "y Y y0",
}

LARGEST_EIGENVALUE = ("lambdamax", "largesteigenvalue", "最大特征值")

# These name data or a size, which another letter case must not turn into a result.
NOT_RESULTS = ("k", "d", "r", "f")

WORDS = {
    "mean": "meanvector samplemean average 均值 均值向量 样本均值 平均值 平均数 平均向量",
    "centered": "centred centereddata centreddata centeredmatrix centredmatrix meancentereddata "
    "中心化 中心化数据 中心化矩阵 去均值 零均值化 中心化资料",
    "deviations": "standarddeviation standarddeviations 标准差",
    "standardized": "standardised standardizeddata standardiseddata zscores 标准化 标准化数据 "
    "标准化矩阵 标准化资料",
    "covariance": "covariancematrix samplecovariance 协方差 协方差矩阵 协方差阵 共变异数 "
    "共变异数矩阵 共变异矩阵 共变数矩阵",
    "correlation": "correlationmatrix 相关矩阵 相关系数矩阵",
    "autocorrelation": "autocorrelationmatrix 自相关矩阵",
    "gram": "grammatrix gram矩阵 格拉姆矩阵 内积矩阵",
    "class_means": "classmean means 类均值 类均值向量 各类均值 类别均值 类别平均",
    "class_scatter": "classscatters classscattermatrices 各类散度矩阵 各类离散度矩阵 各类散布矩阵",
    "within_scatter": "withinclassscatter withinclassscattermatrix withinscattermatrix 类内散度 "
    "类内散度矩阵 类内离散度矩阵 类内散布矩阵 总类内离散度矩阵 组内散布矩阵",
    "within_inverse": "inverseofsw swinverse inversewithinscatter 类内散度矩阵的逆 sw的逆",
    "between_scatter": "betweenclassscatter betweenclassscattermatrix betweenscattermatrix "
    "类间散度 类间散度矩阵 类间离散度矩阵 类间散布矩阵 组间散布矩阵",
    "fisher_matrix": "fisher'smatrix fisher矩阵",
    "kernel_matrix": "kernel 核矩阵",
    "centered_kernel": "centredkernel centeredkernelmatrix centredkernelmatrix 中心化核矩阵",
    "characteristic_polynomial": "characteristicequation polynomial 特征多项式 特征方程 特征方程式",
    "eigenvalues": "eigenvalue eigvals 特征值 特征根 本征值 固有值",
    "raw_eigenvectors": "eigenvector raweigenvector 特征向量 本征向量 固有向量",
    "eigenvectors": "uniteigenvector uniteigenvectors normalizedeigenvector normalizedeigenvectors "
    "normalisedeigenvector normalisedeigenvectors principalaxis principalaxes projectionmatrix "
    "pc principalcomponent 主成分 单位特征向量 单位化特征向量 投影矩阵 变换矩阵",
    "singular_values": "singularvalue 奇异值",
    "singular_vectors": "singularvector 奇异向量",
    "variance_ratio": "varianceratios explainedvarianceratio varianceexplained "
    "proportionofvariance 贡献率 方差贡献率 解释变异比例",
    "separability": "可分性 可分性判据",
    "coefficients": "coefficient 系数 系数向量",
    "projection": "projections projecteddata scores pc principalcomponent 主成分 投影 投影值 "
    "投影结果 主成分得分 降维结果",
    "loadings": "loading 载荷 因子载荷 负荷量",
    "reconstruction": "reconstructeddata 重构 重建 重构数据",
    "mean_squared_error": "meansquareerror 均方误差",
    "direction": "projectiondirection fisherdirection 投影方向 最佳投影方向 最优投影方向 判别方向",
    "criterion": "fishercriterion fisher'scriterion 准则函数 fisher准则",
    "threshold": "cut cutoff bias 阈值 门槛值 临界值",
    "new_projection": "newprojections newscores 新样本投影",
    "new_class": "class predictedclass prediction 类别 分类结果 预测类别",
}

# Words that need a class beside them.
CLASS_WORDS = {
    "class_means": "mean meanvector 均值 均值向量 平均值 平均向量",
    "class_scatter": "scatter scattermatrix 散度矩阵 离散度矩阵 散布矩阵 类内散度矩阵 "
    "类内离散度矩阵",
}

SIMPLIFIED = str.maketrans(
    "樣數據陣資標準協變異關係內類別離總組間徵項單換貢獻釋載負結維構誤優則閾門檻臨預測個為佈",
    "样数据阵资标准协变异关系内类别离总组间征项单换贡献释载负结维构误优则阈门槛临预测个为布",
)
