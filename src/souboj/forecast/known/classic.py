"""The role of every field and choice of a classic fight."""

from souboj.abilities.program import Power, Pricing, Scaling
from souboj.classic import fighter, options
from souboj.classic.magic import records
from souboj.classic.sheet import gear, now, profile
from souboj.classic.sheet.build import Build
from souboj.classic.sheet.enchantment import MagicShield
from souboj.classic.sheet.kinds import Kind
from souboj.classic.sheet.load import Encumbrance, Fatigue
from souboj.classic.sheet.professions import Profession
from souboj.classic.sheet.races import Race
from souboj.classic.sheet.size import Size
from souboj.classic.sheet.viability import Viability
from souboj.classic.sheet.vulnerability import Harm, Vulnerability
from souboj.classic.world import World
from souboj.forecast.known.roles import COMMON, Declared, roles, rows_of_tables

DECLARED: Declared = {
    **COMMON,
    # Own gear counts through the fighters who have it, and abilities through their repertoires.
    World: roles(solved="rules", irrelevant="weapons armors spells abilities conditions"),
    options.Options: roles(
        solved="""system weapon_breaking staff_cut_percent smallsword_break_percent mortal_wounds
        potion_divisor switch_activity running combat_steps reloading drink_actions
        knockout_rounding size_modifiers wound_penalties load_penalties viability_constitution
        tie_hits group_initiative natural_parry equip_actions aiming_limit tiny_target_penalty
        spell_success potion_overdose morale_checks subdual_divisor casting_round_counts
        mage_helpers alchemists_meditate""",
        # `rear_shield` is irrelevant, since tactics never strike from behind.
        irrelevant="preset extra_weapons rear_shield experience_split house_rules",
    ),
    options.System: roles(solved="extended basic"),
    options.Switching: roles(solved="remaining printed off"),
    options.Rounding: roles(solved="down nearest"),
    options.MoraleChecks: roles(solved="both wounded off"),
    options.MageHelpers: roles(solved="advanced all off"),
    # The sheet
    profile.Profile: roles(
        solved="""race profession level strength dexterity constitution intelligence charisma size
        life current_life weapon spare_weapons loaded armor shield ammunition potions holy_water
        wolfsbane oil mana spells viability attacks kind vulnerability morale gait attack_number
        damage_bonus parry defense_number armor_quality knockout_threshold attacks_per_round
        mobility load encumbrance precision partner stance fatigue initiative_bonus first_strike
        tactics hexes maneuverability mounted""",
        lacking="riposte",
        irrelevant="experience abilities items",
    ),
    now.Now: roles(solved="life", played="max_life lowered", irrelevant="subdual rounds_bled"),
    now.Losses: roles(played="level strength dexterity constitution intelligence charisma"),
    MagicShield: roles(solved="plus"),
    profile.Tactics: roles(solved="target parrying drinking healing fleeing casting"),
    profile.NaturalAttack: roles(
        solved="attack_number damage_bonus edged reach type", irrelevant="name"
    ),
    profile.AttackRate: roles(solved="per_two_rounds"),
    profile.Stance: roles(solved="normal offensive defensive full_offensive full_defensive"),
    profile.FirstStrike: roles(solved="never rolled always"),
    profile.Parrying: roles(solved="sparing always wounded never ask"),
    Fatigue: roles(solved="rested tired exhausted spent"),
    **rows_of_tables(Kind, profile.Gait, gear.WeightClass, Size, Encumbrance, Harm),
    Build: roles(
        solved="""profile race profession level kind size constitution armor weapon spare natural
        vulnerability spends_mana""",
        irrelevant="spells items",
    ),
    Race: roles(solved="id size mobility ancestral_weapon", irrelevant="name"),
    Profession: roles(
        solved="id base first_life life_per_two_levels life_from_level_10",
        irrelevant="name heaviest_melee heaviest_thrown launchers best_armor shield",
    ),
    Viability: roles(solved="level life", irrelevant="text"),
    Vulnerability: roles(solved="factors preset", irrelevant="text"),
    # Gear and spells
    gear.Weapon: roles(
        solved="""id kind hands weight_class strength damage_bonus parry reach weight traits harm
        twin missile attack_number precision plus bane base""",
        irrelevant="name price abilities",
    ),
    gear.WeaponKind: roles(solved="melee launcher thrown natural"),
    gear.Trait: roles(
        solved="edged blade slow pair burning cuttable brittle heavy_crossbow large extra rare"
    ),
    gear.Armor: roles(solved="id quality weights", irrelevant="name abilities plus base"),
    records.Outcome: roles(played="subdual shifts kills"),
    records.Ability: roles(
        played="mana hit_percent margin breath scaling levels lasts_per_level consumed",
        irrelevant="reminder reminder_cs",
    ),
    records.Spell: roles(
        played="mana_further mana_per mana_per_level power_adds most_power concentration",
        irrelevant="advanced direct asks",
    ),
    # These keys act only through the state that they add.
    records.Condition: roles(irrelevant="stops radius"),
    records.Item: roles(played="needs_rule", irrelevant="dice_for"),
    records.Lowering: roles(
        played="mana", lacking="level strength dexterity constitution intelligence charisma"
    ),
    Pricing: roles(played="use target level all"),
    Power: roles(played="strength duration volley other"),
    Scaling: roles(played="none hexes size shared"),
    # The running fight
    fighter.Fighter: roles(
        solved="build max_life life weapon spare natural loaded stock",
        played="""rounds_bled tempo task windup running carry blows target shot_round moved_rounds
        gone_after has_met has_wavered subdual""",
        irrelevant="last_hits",
    ),
    fighter.Tempo: roles(
        played="""activity initiative surprised begun attacks attackers activity_bonus carried
        allotment left spent hastened turn_actions strayed rank up done parries disturbed
        clash_life broken""",
        irrelevant="kicks may_sidestep",
    ),
    fighter.Activity: roles(played="cast shoot melee intimidate move run drink other flee"),
    fighter.Windup: roles(played="kind target count"),
    fighter.Preparing: roles(played="aim", lacking="feint circle"),
    # Packing refuses typed dice that are yet to be used.
    fighter.Task: roles(played="work activity length works_after done", irrelevant="rolls"),
    fighter.Casting: roles(played="spell targets power percent rear", irrelevant="mana"),
    fighter.Drinking: roles(played="potion patient"),
    fighter.Potion: roles(played="plain healing", lacking="cold_waters"),
    fighter.Equipping: roles(played="weapon"),
}
