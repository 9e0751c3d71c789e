practice-drills = 错题练习
practice-drills-about = 复盘练习中做错的局面会回到这里，也可以用任何 fumen 自己出题。
fumen-drill = 做成练习

plan = 计划
plan-step = 第 { $number } / { $count } 步
plan-result = 结果
plan-in = { $count ->
        [1] { $what }
       *[other] { $count } 步{ $what }
    }
plan-spin = { $rows ->
        [1] { $spin }消一
        [2] { $spin }消二
        [3] { $spin }消三
       *[other] { $spin }消 { $rows } 行
    }
plan-garbage = 挖开下一个垃圾洞
plan-searching = 正在寻找全消…
plan-gave-up = 全消：变化太多，未能试完
plan-tally = 攻击 { $attack } · 高度 { $height } · 空洞 { $holes }
cost-attack = 少 { $count } 行攻击
cost-holes = 多 { $count } 个空洞
cost-height = 高出 { $count } 行

review-habits = 反复出现的失误
habit-count = { $count } 次 · 练习 { $drills } 个局面
habit-perfect = 错过全消
habit-buries = 盖住垃圾洞
habit-covers = 留下空洞
habit-spin = 错过旋转消除
habit-blocks-well = 堵住深井
habit-clear = 错过消行
habit-burns = 过早消行
habit-bumps = 堆得不平

drill-buries = 放好这一块，别盖住垃圾洞。
drill-covers = 放好这一块，尽量不留空洞。
drill-spin = 完成旋转消除，或为它铺路。
drill-blocks-well = 放好这一块，保持深井畅通。
drill-clear = 找出能消行的一步。
drill-burns = 继续堆叠，先不要消行。
drill-bumps = 放好这一块，让表面保持平整。
drill-reach = 目标：{ $goal }
drill-build = 用 { $count } 个方块摆出轮廓。
drill-build-again = 凭记忆用 { $count } 个方块摆出来。
drill-of-fumen = 来自 fumen
drill-failed = 这次没成功
drill-failed-by = 这次没成功：{ $habit }
drill-number = 第 { $number } / { $count } 题
drill-next = 下一题
drill-remove = 移除
drill-due = 现在可以复习
drill-in-minutes = { $count } 分钟后再练
drill-in-hours = { $count } 小时后再练
drill-in-days = { $count } 天后再练
drill-learned = 已掌握
drill-making = 正在出题…
drill-not-made = 未能出题：那里没有安全的落点，或方块组太大，无法保存。
drill-unreadable = 这道题已损坏，或来自更新的版本。
drills-none = 还没有练习题。复盘会根据你反复出现的失误出题，做错的会留在这里。也可以粘贴 fumen。
