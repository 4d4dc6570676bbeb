"""The quantities that several methods have."""

from stepwise.core.errors import Message
from stepwise.core.quantities import Freedom, Quantity

SAMPLES = {
    "data": Quantity("samples", "X", "X"),
    "sample_count": Quantity("number", "n", "n"),
}
CENTERING = {
    "mean": Quantity(
        "vector",
        "mu",
        r"\mu",
        Message("Mean"),
        Message("Find the mean $@mu$."),
        sizes="d",
        names="mu m xbar Xbar mux mx mubar muhat E(x) E[x] E(X) E[X] meanvector samplemean "
        "average 均值 均值向量 样本均值 平均值 平均数 平均向量",
        cues="centroid 平均",
        marks=1,
    ),
    "centered": Quantity(
        "samples",
        "Xc",
        "X_c",
        Message("Centered data"),
        Message("Find the centered data $@Xc$."),
        sizes="nd",
        names="Xc Xmu Xxbar Xcentered Xcentred centred centereddata centreddata "
        "centeredmatrix centredmatrix meancentereddata 中心化 中心化数据 中心化矩阵 "
        "去均值 零均值化 中心化资料",
        cues="subtract centering centring deviation zeromean 减去 去中心 离差 扣掉 置中",
        law="centered",
        is_minor=True,
    ),
}
COVARIANCE = {
    "covariance": Quantity(
        "matrix",
        "C",
        "C",
        Message("Covariance matrix"),
        Message("Find the covariance matrix $@C$."),
        sizes="dd",
        names="C S Sigma Cx Sx Sigmax Sigmahat cov cov(X) covariancematrix samplecovariance "
        "协方差 协方差矩阵 协方差阵 共变异数 共变异数矩阵 共变异矩阵 共变数矩阵",
        cues="variance 方差 变异数",
        law="semidefinite",
        marks=2,
    ),
}
EIGENSYSTEM = {
    "characteristic_polynomial": Quantity(
        "polynomial",
        "p",
        "p",
        Message("Characteristic polynomial"),
        Message("Find the characteristic polynomial $@p(@lambda)$, with leading coefficient 1."),
        names="p charpoly characteristicequation polynomial 特征多项式 特征方程 特征方程式",
        cues="characteristic",
        freedom=Freedom.LENGTH,
        law="monic",
        is_minor=True,
    ),
    "eigenvalues": Quantity(
        "numbers",
        "lambda",
        r"\lambda",
        Message("Eigenvalues"),
        Message("Find the eigenvalues $@lambda_i$, from the largest to the smallest."),
        names="lambda Lambda lamda lam eigenvalue eigvals 特征值 特征根 本征值 固有值",
        cues="root latent eigval evals explainedvariance",
        whole_names="D",
        rare_names="l",
        law="descending",
        marks=2,
    ),
    "raw_eigenvectors": Quantity(
        "vectors",
        "v",
        "v",
        Message("Eigenvectors"),
        Message("Find the eigenvectors $@v_i$, of any length."),
        sizes="am",
        names="v V xi eigenvector raweigenvector 特征向量 本征向量 固有向量",
        cues="eigvec evecs nullspace 基础解系",
        rare_names="u w phi",
        freedom=Freedom.AXIS | Freedom.LENGTH,
        law="nonzero",
        is_minor=True,
    ),
    "eigenvectors": Quantity(
        "vectors",
        "e",
        "e",
        Message("Unit eigenvectors"),
        Message("Find the unit eigenvectors $@e_i$."),
        sizes="am",
        names="e E ehat vhat phi Phi uniteigenvector uniteigenvectors normalizedeigenvector "
        "normalizedeigenvectors normalisedeigenvector normalisedeigenvectors "
        "principalaxis principalaxes projectionmatrix pc principalcomponent 主成分 "
        "单位特征向量 单位化特征向量 投影矩阵 变换矩阵",
        cues="normaliz normalis unit orthonormal coeff rotation components "
        "单位 归一 正规化 规范化 正交矩阵",
        whole_names="P Q",
        rare_names="eta",
        freedom=Freedom.AXIS,
        law="orthonormal",
        marks=2,
    ),
}
SINGULAR_VALUES = Quantity(
    "numbers",
    "sigma",
    r"\sigma",
    Message("Singular values"),
    Message("Find the singular values $@sigma_i$."),
    names="sigma singularvalue 奇异值",
    law="descending",
    marks=1,
)
COMPONENTS = {
    "variance_ratio": Quantity(
        "numbers",
        "eta",
        r"\eta",
        Message("Share of each eigenvalue"),
        Message("Find each eigenvalue's share $@eta_i$ of their sum."),
        sizes="a",
        names="eta varianceratios explainedvarianceratio varianceexplained "
        "proportionofvariance 贡献率 方差贡献率 解释变异比例",
        cues="explain proportion share percent ofthevariance ofvariance totalvariance energy "
        "解释 占 比例",
        law="shares",
    ),
    "component_count": Quantity(
        "number",
        "count",
        "k",
        Message("Number of components"),
        Message("Find the number $@count$ of components to keep."),
        names="k components 主成分个数",
        is_on_request=True,
    ),
    "projection": Quantity(
        "scores",
        "y",
        "y",
        Message("Projection"),
        Message("Find the samples' scores $@y$ on each kept axis."),
        sizes="kn",
        names="y Y projections projecteddata scores pc principalcomponent 主成分 投影 投影值 "
        "投影结果 主成分得分 降维结果",
        cues="project score transformed reduced compress 得分 降维 变换后 压缩",
        rare_names="Z z",
        freedom=Freedom.AXIS,
        marks=2,
    ),
    "projection_matrix": Quantity("matrix", "P", "P"),
    "score_matrix": Quantity("samples", "Y", "Y"),
    "new": Quantity("samples", "Xnew", "X'"),
    "new_prepared": Quantity("samples", "Xnewp", r"\tilde{X}'"),
    "new_projection": Quantity(
        "scores",
        "ynew",
        "y'",
        Message("Projection of the new points"),
        Message("Find the scores $@ynew$ of the new points."),
        sizes="kp",
        names="y' Y' ynew newprojections newscores 新样本投影",
        cues="new test unknown 新 待",
        rare_names="y Y y0",
        freedom=Freedom.AXIS,
        marks=1,
    ),
    "new_class": Quantity(
        "labels",
        "class",
        "c",
        Message("Classes of the new points"),
        Message("Find the class of each new point."),
        sizes="p",
        names="c class predictedclass prediction 类别 分类结果 预测类别",
        marks=1,
    ),
}
RECONSTRUCTION = {
    "reconstruction": Quantity(
        "samples",
        "Xhat",
        r"\hat{X}",
        Message("Reconstruction"),
        Message("Reconstruct the samples from their kept scores, as $@Xhat$."),
        sizes="nd",
        names="Xhat Xrec reconstructeddata 重构 重建 重构数据",
        cues="reconstruct 还原",
        marks=1,
    ),
    "mean_squared_error": Quantity(
        "number",
        "mse",
        r"\mathrm{MSE}",
        Message("Mean squared error"),
        Message("Find the mean squared error of the reconstruction."),
        names="mse MSE meansquareerror 均方误差",
        cues="mse reconstructionerror squarederror 重构误差 均方",
        marks=1,
    ),
    "new_reconstruction": Quantity(
        "samples",
        "Xnewhat",
        r"\hat{X}'",
        Message("Reconstruction of the new points"),
        Message("Reconstruct the new points from their kept scores, as $@Xnewhat$."),
        sizes="pd",
        names="Xhat' Xnewhat 新样本重构",
        rare_names="Xhat xhat",
        is_on_request=True,
    ),
    "new_squared_error": Quantity(
        "numbers",
        "errnew",
        r"\delta",
        Message("Squared errors of the new points"),
        Message("Find each new point's squared distance $@errnew_i$ from its reconstruction."),
        sizes="p",
        names="delta 重构误差",
        is_on_request=True,
    ),
}
CLASSES = {
    "class_means": Quantity(
        "vectors",
        "m",
        "m",
        Message("Class means"),
        Message("Find the mean $@m_i$ of each class."),
        sizes="cd",
        names="classmean means 类均值 类均值向量 各类均值 类别均值 类别平均",
        class_names="m mu muhat u xbar mean meanvector 均值 均值向量 平均值 平均向量",
        cues="centroid 平均",
        marks=1,
    ),
    "class_scatter": Quantity(
        "matrices",
        "S",
        "S",
        Message("Scatter of each class"),
        Message("Find the scatter matrix $@S_i$ of each class."),
        sizes="cdd",
        names="classscatters classscattermatrices 各类散度矩阵 各类离散度矩阵 各类散布矩阵",
        class_names="S Sw scatter scattermatrix 散度矩阵 离散度矩阵 散布矩阵 "
        "类内散度矩阵 类内离散度矩阵",
        cues="离差阵",
        law="semidefinite",
        is_minor=True,
    ),
    "within_scatter": Quantity(
        "matrix",
        "Sw",
        "S_w",
        Message("Within-class scatter"),
        Message("Find the within-class scatter matrix $@Sw$."),
        sizes="dd",
        names="Sw SW withinclassscatter withinclassscattermatrix withinscattermatrix 类内散度 "
        "类内散度矩阵 类内离散度矩阵 类内散布矩阵 总类内离散度矩阵 组内散布矩阵",
        cues="within pooled 类内 组内",
        law="semidefinite",
        marks=2,
    ),
    "between_scatter": Quantity(
        "matrix",
        "Sb",
        "S_b",
        Message("Between-class scatter"),
        Message("Find the between-class scatter matrix $@Sb$."),
        sizes="dd",
        names="Sb SB betweenclassscatter betweenclassscattermatrix betweenscattermatrix "
        "类间散度 类间散度矩阵 类间离散度矩阵 类间散布矩阵 组间散布矩阵",
        cues="between 类间 组间",
        law="semidefinite",
        marks=1,
    ),
    "class_sizes": Quantity("numbers", "sizes", "@n", sizes="c"),
    "overall_mean": Quantity("vector", "mall", "@m"),
    "ridged_within": Quantity("matrix", "Sr", "S_r"),
}
CONFUSION = {
    "confusion": Quantity(
        "matrix",
        "confusion",
        "N",
        Message("Confusion matrix"),
        Message(
            "Classify the samples themselves, and count the outcomes in the confusion matrix "
            "$@confusion$."
        ),
        sizes="cc",
        names="N confusionmatrix 混淆矩阵",
        is_on_request=True,
    ),
    "error_rate": Quantity(
        "number",
        "err",
        r"\mathrm{err}",
        Message("Error rate"),
        Message("Find the share $@err$ of the samples that are misclassified."),
        names="err misclassificationrate 错误率 误判率",
        is_on_request=True,
    ),
}
DIRECTION = {
    "direction": Quantity(
        "vector",
        "w",
        "w",
        Message("Fisher's direction"),
        Message("Find Fisher's direction $@w$."),
        sizes="d",
        names="w wopt projectiondirection fisherdirection 投影方向 最佳投影方向 "
        "最优投影方向 判别方向",
        cues="weight discriminantcoefficient 方向 权向量 判别系数",
        freedom=Freedom.SIGN | Freedom.LENGTH,
        law="nonzero",
        marks=1,
    ),
    "direction_axis": Quantity("vectors", "waxis", r"\hat{@w}"),
}

# What books call the axes where no Fisher direction claims the letter w.
AXIS_NAMES = {"raw_eigenvectors": "alpha", "eigenvectors": "u U w W"}
